// Filters and sorts the cards that the page already holds, and shows one up close. The choices are kept in the address.

/** The filters that test a `data-` attribute of their name, which lists a card's values. */
const FILTERS = ["color", "rarity", "type", "mv", "status", "mechanic"];
const COLORS = ["white", "blue", "black", "red", "green"];

const form = /** @type {HTMLFormElement} */ (byId("filters"));
const grid = byId("grid");
const detail = /** @type {HTMLDialogElement} */ (byId("detail"));
const collator = new Intl.Collator("en", { numeric: true });

/** @type {HTMLElement[]} In order of collector number. */
let cards = [...grid.querySelectorAll("article")];
/** @type {WeakMap<HTMLElement, string>} */
const texts = new WeakMap();
/** The id of the card that is shown up close, if one is. */
let opened = "";

/** @param {string} id */
function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Lower case, with plain punctuation and no accents.
 * @param {string} text
 */
function fold(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[–—−]/g, "-").replace(/\s+/g, " ");
}

/** @param {HTMLElement} card */
function textOf(card) {
  const text = texts.get(card) ?? fold([...card.querySelectorAll(".words")].map((it) => it.textContent).join(" "));
  texts.set(card, text);
  return text;
}

/**
 * Every word or quoted phrase must be on a card, and one after a dash must not. `-1/-1` is a word.
 * @param {string} typed
 * @returns {(card: HTMLElement) => boolean}
 */
function textTest(typed) {
  const terms = [...fold(typed).matchAll(/(-(?=["\p{L}])(?!x\/))?(?:"([^"]*)"?|(\S+))/gu)];
  return (card) => terms.every(([, not, phrase, word]) => textOf(card).includes(phrase ?? word ?? "") === !not);
}

/**
 * @param {HTMLElement} card
 * @param {string} filter
 * @param {string[]} wanted Any of them will do.
 */
function passes(card, filter, wanted) {
  const has = (/** @type {string} */ name, /** @type {string[]} */ values) =>
    (card.dataset[name] ?? "").split("|").some((value) => values.includes(value));
  // Beside some colors, "multicolor" means the gold cards that have one of them.
  const narrows = filter === "color" && card.dataset.color === "multicolor" && wanted.some((it) => COLORS.includes(it));
  return wanted.length === 0 || (has(filter, wanted) && (!narrows || has("colors", wanted)));
}

/** @param {URLSearchParams} choices */
function sorted(choices) {
  const [attribute, direction] = [`data-by-${choices.get("order")}`, choices.has("reverse") ? -1 : 1];
  if (!choices.has("order")) return direction < 0 ? [...cards].reverse() : cards;
  return [...cards].sort((first, second) => {
    const [one, other] = [first.getAttribute(attribute), second.getAttribute(attribute)];
    // A card with no such value is last either way.
    return one && other ? direction * collator.compare(one, other) : Number(!one) - Number(!other);
  });
}

function readForm() {
  const chosen = [...new FormData(form)].filter(([, value]) => value !== "");
  return new URLSearchParams(chosen.map(([name, value]) => [name, String(value)]));
}

/** @param {URLSearchParams} choices */
function fillForm(choices) {
  for (const control of form.elements) {
    if (control instanceof HTMLInputElement && control.type === "checkbox") {
      control.checked = choices.getAll(control.name).includes(control.value);
    } else if (control instanceof HTMLInputElement || control instanceof HTMLSelectElement) {
      const value = choices.get(control.name) ?? "";
      if (control.value !== value) control.value = value;
      if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.selectedIndex = 0;
    }
  }
}

/** Shows what the form asks for. */
function show() {
  const choices = readForm();
  const hasText = textTest(choices.get("text") ?? "");
  for (const card of cards) {
    card.hidden = !(FILTERS.every((filter) => passes(card, filter, choices.getAll(filter))) && hasText(card));
  }
  // Only what is out of place is moved, since a move loses the focus.
  let next = grid.firstElementChild;
  for (const card of sorted(choices)) {
    if (card === next) next = card.nextElementSibling;
    else grid.insertBefore(card, next);
  }
  grid.dataset.view = choices.get("view") ?? "pictures";

  const count = cards.filter((card) => !card.hidden).length;
  const isFiltered = [...FILTERS, "text"].some((filter) => choices.has(filter));
  const all = `${cards.length} ${cards.length === 1 ? "card" : "cards"}`;
  byId("count").textContent = isFiltered ? `${count} of ${all}` : all;
  byId("nothing").hidden = count > 0;
  byId("clear").hidden = !isFiltered;
  document.body.classList.toggle("filtered", isFiltered);
  keepInAddress();
}

function keepInAddress() {
  const choices = readForm();
  if (opened) choices.set("card", opened.replace(/^card-/, ""));
  const address = new URL(location.href);
  address.search = choices.toString();
  if (address.href !== location.href) history.replaceState(null, "", address);
}

/** Shows what the form now asks for, from its first card. */
function showFromTop() {
  show();
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  if (grid.getBoundingClientRect().top < 0) scrollTo(0, 0);
}

/**
 * Puts some filters in the place of the present ones. The order and the view stay.
 * @param {string} query
 */
function setFilters(query) {
  const kept = [...readForm()].filter(([name]) => name !== "text" && !FILTERS.includes(name));
  fillForm(new URLSearchParams([...kept, ...new URLSearchParams(query)]));
  showFromTop();
}

/** @param {number} step 1 for the card after the open one, and -1 for the one before. */
function neighbor(step) {
  const shown = [...grid.querySelectorAll("article")].filter((card) => !card.hidden || card.id === opened);
  return shown[shown.findIndex((card) => card.id === opened) + step];
}

/** @param {Element | undefined} card */
function openCard(card) {
  if (!card) return;
  const isAnother = opened !== card.id;
  opened = card.id;
  byId("shown").replaceChildren(...[...card.children].map((side) => side.cloneNode(true)));
  byId("previous").setAttribute("aria-disabled", String(!neighbor(-1)));
  byId("next").setAttribute("aria-disabled", String(!neighbor(1)));
  detail.setAttribute("aria-label", card.getAttribute("data-by-name") ?? "");
  if (!detail.open) detail.showModal();
  if (isAnother) byId("shown").scrollTop = 0;
  // The keys need the focus, which may have been in what was just replaced.
  if (!document.activeElement?.closest(".buttons")) byId("shown").focus();
  keepInAddress();
}

/** @param {URLSearchParams} choices */
function restore(choices) {
  fillForm(choices);
  show();
  const card = cards.find((it) => it.id === `card-${choices.get("card")}`);
  if (card) openCard(card);
  else detail.close();
}

form.addEventListener("input", showFromTop);
form.addEventListener("submit", (event) => event.preventDefault());
byId("clear").addEventListener("click", () => {
  setFilters("");
  byId("cards").focus({ preventScroll: true });
});

document.querySelector("main")?.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const card = link?.closest("article");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !(card || link.matches(".filter"))) return;
  event.preventDefault();
  if (card) return openCard(card);
  setFilters(link.search);
  byId("cards").focus({ preventScroll: true });
});

byId("previous").addEventListener("click", () => openCard(neighbor(-1)));
byId("next").addEventListener("click", () => openCard(neighbor(1)));
byId("close").addEventListener("click", () => detail.close());
// Its content fills it, so a click on the dialog itself is one on the backdrop.
detail.addEventListener("click", (event) => event.target === detail && detail.close());
detail.addEventListener("keydown", ({ key }) => {
  if (key === "ArrowLeft" || key === "ArrowRight") openCard(neighbor(key === "ArrowLeft" ? -1 : 1));
});
detail.addEventListener("close", () => {
  if (detail.open) return;
  document.getElementById(opened)?.querySelector("a")?.focus();
  opened = "";
  keepInAddress();
});

// `live.js` has new cards, and may have replaced some of the form.
document.addEventListener("cardschanged", (event) => {
  cards = /** @type {CustomEvent<HTMLElement[]>} */ (event).detail;
  restore(new URLSearchParams(location.search));
});

form.hidden = false;
byId("more").toggleAttribute("open", matchMedia("(min-width: 860px)").matches);
restore(new URLSearchParams(location.search));
