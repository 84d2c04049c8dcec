"""A learning system for tests: a page with scorm-again's SCORM 1.2 runtime, and a frame."""

import json
import zipfile

from learnloop.build.exports.package import package
from learnloop.build.places import SITE

_PAGE = """<!doctype html><html lang="en"><title>LMS</title><script src="scorm12.js"></script>
<body style="margin:0"><script>
function launch(cmi) {
  window.API = new Scorm12API({logLevel: 5});
  API.loadFromJSON(cmi);
  window.calls = [];
  window.committed = null;
  for (const name of ["Initialize", "Finish", "GetValue", "SetValue", "Commit"]) {
    const real = API["LMS" + name].bind(API);
    API["LMS" + name] = (...given) => {
      if (name === "Commit" && window.down) return "false";
      const reply = real(...given);
      calls.push([name, ...given, API.LMSGetLastError()]);
      if (name === "Commit") committed = API.renderCMIToJSONObject().cmi;
      return given[0] === "cmi.core.lesson_mode" ? (cmi.core.lesson_mode ?? "") : reply;
    };
  }
  const frame = Object.assign(document.createElement("iframe"), {src: "sco/launch.html"});
  frame.style = "width:100%;height:98vh;border:0";
  document.body.append(frame);
}
</script>"""


def install(site, folder):
    """Package a site, and unpack it beside the LMS's page."""
    package("scorm", folder / "sco.zip", site, ())
    zipfile.ZipFile(folder / "sco.zip").extractall(folder / "sco")
    (folder / "index.html").write_text(_PAGE)
    runtime = SITE / "node_modules/scorm-again/dist/scorm12.js"
    (folder / "scorm12.js").write_bytes(runtime.read_bytes())
    return folder


def launch(page, learner, earlier=None, **core):
    """Returns the course's frame. `earlier` is what `leave` gave."""
    kept = {name: earlier["core"][name] for name in _KEPT} if earlier else {}
    cmi = {"core": {"student_id": learner, **kept, **core}}
    cmi["suspend_data"] = earlier["suspend_data"] if earlier else ""
    page.evaluate(f"launch({json.dumps(cmi)})")
    return page.frame_locator("iframe").frame_locator("#course")


def leave(page):
    """Close the course, and return what the LMS was last asked to commit."""
    page.evaluate("document.querySelector('iframe').remove()")
    return page.evaluate("committed")


_KEPT = ("lesson_location", "lesson_status", "score")
