// Keeps a served gallery up with its files. Only what has changed is replaced, so the rest of the page stays as it is.

const INTERVAL = 400;

/** @param {string} name */
async function ask(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.text();
}

/** @param {HTMLElement} element */
function isUnchanged(element) {
  return document.getElementById(element.id)?.dataset.version === element.dataset.version;
}

/** Notes where the first card in view is, and returns what scrolls it back there. */
function holdPlace() {
  const topOf = (/** @type {Element} */ it) => (it.querySelector(".side") ?? it).getBoundingClientRect().top;
  const landmarks = [...document.querySelectorAll("#grid > :not([hidden]), #tokens, #charts")];
  const first = landmarks.find((it) => topOf(it) >= 0 && topOf(it) < innerHeight);
  const [top, scrolled] = [first ? topOf(first) : 0, scrollY];
  return () => {
    const now = first && scrolled > 0 ? document.getElementById(first.id) : null;
    scrollTo(0, now && !now.hidden ? scrollY + topOf(now) - top : scrolled);
  };
}

/** @param {Document} page The server's own markup, in which cards' text is escaped. */
function redraw(page) {
  const returnToPlace = holdPlace();
  for (const part of page.querySelectorAll(".part")) {
    if (part instanceof HTMLElement && !isUnchanged(part)) document.getElementById(part.id)?.replaceWith(part);
  }
  const fresh = [...page.querySelectorAll("article")];
  const changed = new Set(fresh.filter((card) => !isUnchanged(card)));
  const cards = fresh.map((card) => (changed.has(card) ? card : document.getElementById(card.id)));
  const kept = new Set(cards);
  for (const old of document.querySelectorAll("article")) if (!kept.has(old)) old.remove();
  document.dispatchEvent(new CustomEvent("cardschanged", { detail: cards }));
  for (const card of changed) card.classList.add("changed");
  document.title = page.title;
  document.documentElement.dataset.revision = page.documentElement.dataset.revision;
  returnToPlace();
}

async function look() {
  try {
    if (!document.hidden && (await ask("revision")) !== document.documentElement.dataset.revision) {
      redraw(new DOMParser().parseFromString(await ask("./"), "text/html"));
    }
    document.getElementById("offline")?.toggleAttribute("hidden", true);
  } catch {
    document.getElementById("offline")?.toggleAttribute("hidden", false);
  }
  setTimeout(look, INTERVAL);
}

look();
