// The frame around the pages, and the link in the address bar that says which one is shown.

const main = document.querySelector("main");
let shownPlace = null;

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
const remember = changes => history.replaceState(null, "", linkWith(changes));

/** Shows `link` where the page is scrolled to now, and puts the focus back on the control with this id. */
function visit(link, focused) {
  const scrolled = [scrollY, main.querySelector(".scrolls")?.scrollLeft];
  history.replaceState(null, "", link);
  showPage();
  scrollTo(0, scrolled[0]);
  main.querySelector(".scrolls")?.scrollTo(scrolled[1], 0);
  document.getElementById(focused)?.focus({preventScroll: true});
}

const change = (changes, focused) => visit(linkWith(changes), focused);

function findPlace(place) {
  try {
    return resolve(place.split("/").filter(Boolean));
  } catch { // a link with a broken escape
    return null;
  }
}

function showPage() {
  const {place, parameters} = currentLink(), found = findPlace(place);
  const tile = /^(\d+),(\d+)$/.exec(parameters.get("tile"));
  chosen.tile = tile && [Number(tile[1]), Number(tile[2])];
  chosen.base = parseNumber(parameters.get("base") ?? "");
  const {module, path = []} = found ?? {}, isRegister = path.length > 0 && !registerOf(path).members;
  const content = !found ? [element("h1", null, "Not found"), element("p", null, "This device has no such register. Try the search.")]
    : isRegister ? registerPage(module, path, parameters) : module ? modulePage(module) : devicePage();
  main.replaceChildren(element("article", null, content));
  document.title = [isRegister && pathName(path), module?.name, `${device.name} registers`].filter(Boolean).join(" · ");

  document.getElementById("home").href = linkTo();
  for (const [each, link] of moduleLinks) {
    link.href = linkTo(each);
    link.setAttribute("aria-current", each === module && "page");
  }
  if (place !== shownPlace) scrollTo(0, 0);
  shownPlace = place;
  if (parameters.has("field")) showField(parameters.get("field"));
}

const moduleLinks = new Map();

function startFrame() {
  const menu = document.getElementById("modules"), list = element("div"), wide = matchMedia("(min-width: 900px)");
  const sorted = [...device.modules].sort((a, b) => byName.compare(a.name, b.name));
  menu.append(list, fillInParts(list, sorted, each => moduleLinks.set(each, moduleLink(each)).get(each)));
  menu.open = wide.matches;
  wide.addEventListener("change", () => {
    menu.open = wide.matches;
    showPage();
  });
  addEventListener("hashchange", () => {
    menu.open = wide.matches;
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
