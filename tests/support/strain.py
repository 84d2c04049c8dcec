"""Measuring a workbench page under a big file: time, memory, and how soon Pause is heard."""

import os
import signal
import threading
import time
from contextlib import contextmanager, suppress

LONG = 600_000  # milliseconds
# Python's memory only ever grows, so its last size is its peak.
WATCH_MEMORY = """() => {
    const grow = WebAssembly.Memory.prototype.grow;
    WebAssembly.Memory.prototype.grow = function (pages) {
        self.memory = this;
        self.before ??= this.buffer.byteLength;
        return grow.call(this, pages);
    };
}"""
SHOWS = "([where, text]) => document.querySelector(where).textContent.includes(text)"
# The longest task on the page's own thread (none under 50 ms is reported), and the wait for Pause.
_PLAY_AND_PAUSE = """async (lab, milliseconds) => {
  const turn = () => new Promise((done) => setTimeout(done));
  const running = () => lab.dataset.state === "running";
  let [last, blocked, pressed] = [performance.now(), 0, -Infinity];
  const tasks = new PerformanceObserver((found) => {
    blocked = Math.max(blocked, ...found.getEntries().map((task) => task.duration));
  });
  tasks.observe({ type: "longtask" });
  for (const end = last + milliseconds; last < end || !running(); last = performance.now()) {
    if (!running() && last - pressed > 500) {  // at first, and if the run ends early
      pressed = last;
      for (const name of ["reset", "play"]) lab.querySelector(`.transport .${name}`).click();
    }
    await turn();
  }
  lab.querySelector(".transport .pause").click();
  const paused = new Promise((done) => {
    new MutationObserver(() => running() || done()).observe(lab, { attributes: true });
  });
  await paused;
  const heard = performance.now() - last;
  await new Promise((done) => setTimeout(done, 300));
  tasks.disconnect();
  return [blocked, heard];
}"""


def _pages(browser):
    """The processes that hold this browser's pages and workers, with their seconds of CPU."""
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return {each["id"]: each["cpuTime"] for each in found if each["type"] == "renderer"}


def timed(browser, work):
    used, began = _pages(browser), time.perf_counter()
    work()
    seconds = time.perf_counter() - began
    cpu = sum(now - used.get(page, 0) for page, now in _pages(browser).items())
    return {"seconds": round(seconds, 1), "cpu": round(cpu, 1)}


@contextmanager
def slowed(browser):
    """Let this browser's pages, and so their workers, run only a quarter of the time."""
    pages, done = _pages(browser), threading.Event()

    def interrupt():
        while not done.is_set():
            for sign, seconds in ((signal.SIGSTOP, 0.015), (signal.SIGCONT, 0.005)):
                for page in pages:
                    with suppress(ProcessLookupError):
                        os.kill(page, sign)
                time.sleep(seconds)

    (thread := threading.Thread(target=interrupt)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def play_and_pause(browser, lab):
    """Three runs on a quarter of the CPU, in milliseconds. In the first, the browser compiles."""
    with slowed(browser):
        runs = [lab.evaluate(_PLAY_AND_PAUSE, length) for length in (700, 1130, 1570)]
    blocked, pause = ([round(time) for time in each] for each in zip(*runs, strict=True))
    return {"longest task": blocked, "Pause heard": pause}


def memory_grown_mb(worker):
    return round(worker.evaluate("self.memory ? memory.buffer.byteLength - before : 0") / 1e6)
