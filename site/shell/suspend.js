// Stored records as the short text that an LMS keeps, and back. py/learnloop/build/exports/suspend.py lists
// what can be true of a learner, and gives each such fact a code.

/**
 * @typedef {object} Course
 * @property {{head: string, most: number, code: number, settingsRoom: number}} format
 * @property {Record<string, [key: string, has: object, rest: object]>} facts
 * @property {string[]} scored
 */

const SETTING = /^[\w-]{1,40}=[\w-]{1,60}$/;

/** @param {string | undefined} text */
function parse(text) {
  try {
    const record = JSON.parse(text ?? "");
    return record.v === 1 ? record : undefined;
  } catch {
    return undefined;
  }
}

/** @param {any} whole @param {any} part @returns {boolean} */
function holds(whole, part) {
  if (typeof part !== "object") return whole === part;
  return Boolean(whole) && Object.keys(part).every((name) => holds(whole[name], part[name]));
}

/**
 * @param {Course} course
 * @param {Record<string, string>} records
 * @param {string[]} unknown Codes from another release, which are kept while there is room.
 */
export function encode({ format, facts, scored }, records, unknown) {
  const parsed = Object.fromEntries(Object.entries(records).map(([key, text]) => [key, parse(text)]));
  const codes = Object.keys(facts).filter((code) => holds(parsed[facts[code][0]], facts[code][1]));
  let room = format.settingsRoom;
  const settings = Object.keys(parsed)
    .filter((key) => key.startsWith("setting/") && typeof parsed[key]?.value === "string")
    .map((key) => `${key.slice("setting/".length)}=${parsed[key].value}`)
    .filter((setting) => SETTING.test(setting) && (room -= setting.length + 1) >= 0);
  const start = `${format.head}|${settings.sort().join(",")}|`;
  const fit = Math.floor((format.most - start.length) / format.code);
  const solved = scored.filter((code) => codes.includes(code)).length;
  return { text: start + [...codes, ...unknown].slice(0, fit).join(""), share: solved / scored.length };
}

/** Gives nothing for text in a format that this release does not know. @param {Course} course @param {string} text */
export function decode({ format, facts }, text) {
  const [head, settings = "", codes = ""] = (text || format.head).split("|");
  if (head !== format.head) return undefined;
  /** @type {Record<string, object>} */
  const made = {};
  const unknown = [];
  for (const code of codes.match(new RegExp(`.{${format.code}}`, "g")) ?? []) {
    if (Object.hasOwn(facts, code)) {
      const [key, has, rest] = facts[code];
      made[key] = { ...rest, ...made[key], ...has };
    } else unknown.push(code);
  }
  for (const setting of settings.split(",").filter((each) => SETTING.test(each))) {
    const [name, value] = setting.split("=");
    made[`setting/${name}`] = { v: 1, value };
  }
  const records = Object.entries(made).map(([key, record]) => [key, JSON.stringify(record)]);
  return { records: /** @type {Record<string, string>} */ (Object.fromEntries(records)), unknown };
}
