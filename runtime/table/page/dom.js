// Building elements. Strings only ever become text nodes: nothing on the page is parsed as HTML.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) if (child) parent.append(child);
}

/**
 * Like `fill`, but keeps the nodes that are there wherever it can, and with them the focus, what is scrolled and a press
 * that is under way. An element is matched by its tag and its `data-key`. Of listeners, only `onclick` is carried over.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const keyOf = (/** @type {Node} */ node) => `${node.nodeName} ${node instanceof HTMLElement && node.dataset.key}`;
  const spare = Map.groupBy([...parent.childNodes], keyOf);
  const nodes = children.flatMap((child) => {
    if (!child) return [];
    const node = typeof child === "string" ? new Text(child) : child;
    const old = spare.get(keyOf(node))?.shift();
    if (old instanceof HTMLElement && node instanceof HTMLElement) update(old, node);
    else if (old instanceof Text && old.data !== node.nodeValue) old.data = node.nodeValue ?? "";
    return [old ?? node];
  });
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/**
 * @param {HTMLElement} element
 * @param {HTMLElement} model
 */
function update(element, model) {
  for (const name of element.getAttributeNames()) if (!model.hasAttribute(name)) element.removeAttribute(name);
  for (const { name, value } of model.attributes) {
    if (element.getAttribute(name) === value) continue;
    // The content security policy allows no style attribute to be set.
    if (name === "style") element.style.cssText = value;
    else element.setAttribute(name, value);
  }
  element.onclick = model.onclick;
  patch(element, [...model.childNodes]);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function html(tag, className, children = []) {
  const element = document.createElement(tag);
  element.className = className;
  fill(element, children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  fill(element, children);
  return element;
}

/**
 * @param {string} className
 * @param {Child[]} label
 * @param {() => void} onClick
 */
export function button(className, label, onClick) {
  const element = html("button", className, label);
  element.type = "button";
  element.onclick = onClick;
  return element;
}

/**
 * One of the fixed parts of index.html.
 * @param {string} id
 */
export function part(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}
