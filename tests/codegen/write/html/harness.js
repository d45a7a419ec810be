// What the other scripts use to drive a page through its elements alone.
const failures = [];
addEventListener("error", event => failures.push(event.message));

const one = selector => document.querySelector(selector);
const texts = selector => [...document.querySelectorAll(selector)].map(each => each.textContent);

function expect(what, found, wanted) {
  if (String(found) !== String(wanted)) failures.push(`${what}: found ${found}, wanted ${wanted}`);
}

function type(input, text, event = "input") {
  input.focus();
  input.value = text;
  input.dispatchEvent(new Event(event));
}

const press = key => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
const follow = action => new Promise(done => {
  addEventListener("hashchange", done, {once: true});
  action();
});
const open = link => follow(() => (location.hash = link));

const results = query => (type(one("#search"), query), texts("#results .name"));
const address = () => one("#address").textContent;
const call = () => one("#call")?.textContent.replace(/\s+/g, " ");
const facts = () => Object.fromEntries(texts("dt").map((label, i) => [label, texts("dd")[i]]));
const fieldValues = () => [...document.querySelectorAll(".fields input")].map(each => each.value);
const fitsScreen = page => expect(`${page} fits the screen`, document.documentElement.scrollWidth <= innerWidth, true);

/** Whether the middle of `shown` is on the screen, with nothing over it. */
function isInView(shown) {
  const {left, top, width, height} = shown.getBoundingClientRect();
  return shown.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}

/** Runs `body`, and reports the failures, or else the text that it returns. */
async function steps(body) {
  const text = await body().catch(error => failures.push(error.stack));
  expect("what was loaded", performance.getEntriesByType("resource").length, 0);
  parent.postMessage(failures.join("\n") || (text ?? `passed at ${innerWidth}`), "*");
}
