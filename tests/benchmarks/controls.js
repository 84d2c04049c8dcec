// Uses every control of a lab, and times each from the input to the paint of Python's answer.
// The moving bar that the shell shows by itself is no answer, and neither is an empty panel.
async (/** @type {HTMLElement} */ lab) => {
  const wait = (ms = 0) => new Promise((done) => setTimeout(done, ms));
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  /** @type {(selector: string) => any[]} */
  const seen = (selector) =>
    [...lab.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const busy = () =>
    lab.matches("[data-state=running], [data-working], [data-awaited=true]");

  /** @type {{name: string, noticed: number, answered: number, finished: number | null}[]} */
  const times = [];
  /** @param {string} name @param {() => void} act */
  async function time(name, act) {
    const attributeFilter = ["aria-valuetext", "aria-pressed", "data-round", "data-awaited"];
    const changed = new Promise((done) => {
      new MutationObserver((_, watcher) => {
        watcher.disconnect();
        done(true);
      }).observe(lab, { subtree: true, childList: true, characterData: true, attributeFilter });
    });
    const start = performance.now();
    let noticed = Infinity; // when the moving bar was painted
    const bar = new MutationObserver(async () => {
      bar.disconnect();
      await painted();
      noticed = performance.now() - start;
    });
    bar.observe(lab, { attributeFilter: ["data-working"] });
    act();
    const idle = async () => {
      do await wait(150);
      while ("working" in lab.dataset);
    };
    const shown = await Promise.race([changed, idle()]);
    await painted();
    const answered = performance.now() - start;
    while (busy() && performance.now() - start < 600) await painted();
    const finished = busy() ? null : performance.now() - start;
    bar.disconnect();
    if (shown) times.push({ name, noticed: Math.min(noticed, answered), answered, finished });
    const [stop] = seen(".transport .pause, .working button");
    if (stop && !name.startsWith("stop")) await time(`stop ${name}`, () => stop.click());
    await wait(20);
  }

  const used = new Map();
  const again = (/** @type {string} */ name, most = 1) =>
    used.set(name, (used.get(name) ?? 0) + 1).get(name) <= most;
  /** @type {(field: {value: unknown} & EventTarget, value: unknown, event: string) => () => void} */
  const enter = (field, value, event) => () => {
    field.value = value;
    field.dispatchEvent(new Event(event, { bubbles: true }));
  };

  async function useWhatIsOnShow() {
    for (const button of seen("[data-do]")) {
      const name = JSON.parse(button.dataset.do).do;
      for (let press = 0; press < (name === "step" ? 5 : 1); press++) {
        const able = button.isConnected && !button.matches("[aria-disabled=true]");
        if (able && again(name, name === "step" ? 5 : 3)) await time(name, () => button.click());
      }
    }
    for (const slider of seen("[type=range]")) {
      const { min, max, step, value, name } = slider;
      if (!again(slider.id)) continue;
      const unit = +step || 1;
      const stops = [0, 0.3, 0.7, 1].map((s) => +min + unit * Math.round((s * (max - min)) / unit));
      for (const stop of new Set([...stops.filter((stop) => stop !== +value), +value])) {
        if (slider.isConnected) await time(name || "round", enter(slider, stop, "input"));
      }
    }
    for (const menu of seen("select").filter((each) => again(each.id))) {
      for (const { value } of [...[...menu.options].slice(0, 3), menu.selectedOptions[0]]) {
        if (menu.isConnected) await time(menu.name, enter(menu, value, "change"));
      }
    }
    for (const box of seen("label:has([type=radio]:not(:checked), [type=checkbox])")) {
      const input = box.isConnected && box.querySelector("input"); // an earlier click may remove it
      if (!input || !again(input.name, 3)) continue;
      await time(input.dataset.name ?? input.name, () => box.click());
    }
    for (const field of seen("[data-eager]").filter((each) => again(each.id))) {
      for (const typed of [" ", "a"]) await time(field.name, enter(field, field.value + typed, "input"));
    }
    for (const chart of seen("[data-figure][tabindex]").filter((each) => again(each.id))) {
      for (const shiftKey of [false, true]) {
        const key = new KeyboardEvent("keydown", { key: "ArrowRight", shiftKey, bubbles: true });
        await time("chart key", () => chart.dispatchEvent(key));
      }
    }
  }

  await useWhatIsOnShow();
  for (const button of seen("[data-panel]")) {
    await time(`${button.dataset.panel} panel`, () => button.click());
    await useWhatIsOnShow();
  }
  return times;
};
