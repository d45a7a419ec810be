// The frame around the pages, and the link in the address bar that says which one is shown.

const main = document.querySelector("main"), menu = document.getElementById("modules"), wide = matchMedia("(min-width: 900px)");

function currentLink() {
  const [place, query] = location.hash.replace(/^#\/?/, "").split("?");
  return {place, parameters: new URLSearchParams(query)};
}

function linkWith(changes) {
  const {place, parameters} = currentLink();
  for (const [key, value] of Object.entries(changes))
    if (value === null) parameters.delete(key);
    else parameters.set(key, value);
  const query = String(parameters).replaceAll("%2C", ",");
  return `#/${place}${query && "?"}${query}`;
}

/** Notes something in the link, with no new entry in the history. */
const remember = changes => history.replaceState(history.state, "", linkWith(changes));

/** Shows `link` in place of the present page, which differs only in a tile, a base or an element. */
function visit(link) {
  const scrolled = [scrollY, main.querySelector(".scrolls")?.scrollLeft];
  history.replaceState(history.state, "", link);
  redraw(main.firstElementChild, currentPage());
  scrollTo(0, scrolled[0]);
  main.querySelector(".scrolls")?.scrollTo(scrolled[1], 0);
  revealTile();
}

const change = changes => visit(linkWith(changes));

function findPlace(place) {
  try {
    return resolve(place.split("/").filter(Boolean));
  } catch { // a link with a broken escape
    return null;
  }
}

/** Makes the page that the link names, and sets the frame to match. */
function currentPage() {
  const {place, parameters} = currentLink(), found = findPlace(place);
  const tile = /^(\d+),(\d+)$/.exec(parameters.get("tile"));
  chosen.tile = tile && [Number(tile[1]), Number(tile[2])];
  chosen.base = parseNumber(parameters.get("base") ?? "");
  const {module, path = []} = found ?? {}, isRegister = path.length > 0 && !registerOf(path).members;
  const content = !found ? [element("h1", null, "Not found"), element("p", null, "This device has no such register. Try the search.")]
    : isRegister ? registerPage(module, path, parameters) : module ? modulePage(module) : devicePage();
  document.title = [isRegister && pathName(path), module?.name, `${device.name} registers`].filter(Boolean).join(" · ");

  document.getElementById("home").href = linkTo();
  for (const [each, link] of moduleLinks) {
    link.href = linkTo(each);
    link.setAttribute("aria-current", each === module && "page");
  }
  return element("article", null, content);
}

/** How each entry of the history was left. A browser cannot restore that, as a page is made only once its link is followed. */
const leftAt = new Map();
let shownEntry = null;

function showPage() {
  leftAt.set(shownEntry, {top: scrollY, height: main.offsetHeight});
  if (!history.state) history.replaceState(Math.random(), "");
  shownEntry = history.state;
  menu.open = wide.matches;
  main.replaceChildren(currentPage());
  revealTile();

  const {parameters} = currentLink(), left = leftAt.get(shownEntry);
  scrollTo(0, 0);
  if (parameters.has("field")) showField(parameters.get("field"));
  if (parameters.has("section")) main.querySelector(`h2#${CSS.escape(parameters.get("section") || "_")}`)?.scrollIntoView();
  if (!left) return;
  for (let more; main.offsetHeight < left.height && (more = main.querySelector(".more:not([hidden])")); ) more.click();
  scrollTo(0, left.top);
}

const moduleLinks = new Map();

function startFrame() {
  const list = element("div");
  const sorted = [...device.modules].sort((a, b) => byName.compare(a.name, b.name));
  menu.append(list, fillInParts(list, sorted, each => moduleLinks.set(each, moduleLink(each)).get(each)));
  history.scrollRestoration = "manual";
  addEventListener("pagehide", () => (history.scrollRestoration = "auto")); // for a reload
  addEventListener("pageshow", () => (history.scrollRestoration = "manual"));
  wide.addEventListener("change", showPage);
  addEventListener("hashchange", () => {
    showPage();
    main.focus({preventScroll: true});
  });
  document.getElementById("home").textContent = device.name;
  document.getElementById("skip").addEventListener("click", () => main.focus());
  document.getElementById("theme").addEventListener("click", () => {
    const root = document.documentElement;
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = isDark ? "light" : "dark";
  });
}

const byName = new Intl.Collator("en", {numeric: true});
startFrame();
startSearch();
showPage();
