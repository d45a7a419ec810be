// Uses the reference of aie1, whose map is wider than a phone and whose lists are long.
steps(async () => {
  const [column, row] = [one("#tile-Column"), one("#tile-Row")];
  // A browser reports the change once the pointer has gone down on the next box.
  type(column, "49", "change");
  type(row, "8", "change");
  expect("a column, and then a row", [location.hash, document.activeElement.id], ["#/?tile=49,8", "tile-Row"]);
  type(row, "99", "change");
  expect("a refused row", [location.hash, row.value], ["#/?tile=49,8", 8]);
  one(".map").scrollIntoView();
  expect("the chosen tile and its row's number", [one("#tile-49-8"), one(".tick.row")].map(isInView), [true, true]);
  one("#tile-49-8").focus();
  for (let step = 0; step < 20; ++step) press("ArrowLeft");
  expect("arrow keys", [column.value, isInView(one("#tile-29-8"))], [29, true]);
  fitsScreen("the map");

  await follow(() => one(".on-tile a").click());
  scrollTo(0, 1500);
  await follow(() => one(".registers tr:last-child a").click());
  expect("a new page's position", scrollY, 0);
  await follow(() => history.back());
  expect("the position after Back", scrollY, 1500);
});
