// Finding things in the page.

export const root = document.documentElement;

/** The site's own folder, which may be anywhere on its host. */
export const home = new URL(root.dataset.home ?? "./", location.href);

/** A named part of the address, after its #. @param {string} name */
export const linked = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} selector @param {ParentNode} [within] @returns {HTMLElement[]} */
export const all = (selector, within = document) => [
  .../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector)),
];

/**
 * Listen for an event on every element that matches, now or later.
 * @param {string} type
 * @param {string} selector
 * @param {(element: any, event: any) => void} listener
 */
export function on(type, selector, listener) {
  const heard = (/** @type {Event} */ event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) listener(element, event);
  };
  document.addEventListener(type, heard, { passive: false });
}

/** The id of the lab that an element is in. @param {Element} element */
export const labOf = (element) => element.closest("[data-lab]")?.id;
