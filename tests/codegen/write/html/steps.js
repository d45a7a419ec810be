// Uses the reference of chip.regs as a reader would.
steps(async () => {
  expect("the memory map", texts(".memory-map td:first-child"), ["0x40002000", "0x40003000", "0x50000000", "0x50001000", "0x60000000", "base+0x80"]);
  expect("a family's modules", texts(".families a"), ["T1", "T2"]);
  expect("what it says", texts(".families p, .families code"), ["Either timer", "TIMER leaves out EXTRA", "tilehal::handle<Bus, decltype(chip::timer)>"]);
  expect("an overlay's change", texts(".changes tbody tr:first-child td"), ["UART0.STATUS.Error", "field access", "rw", "w1c"]);
  fitsScreen("the device");

  press("/");
  expect("the key for searching", document.activeElement.id, "search");
  expect("a field", results("parit"), ["UART0.CTRL.Parity", "UART1.CTRL.Parity"]);
  expect("a description", results("uart1 transmitter"), ["UART1.CTRL.Enable"]);
  expect("an element", results("ch2.count"), ["node.CH2.COUNT"]);
  expect("an address", results("0x8000000000320166"), ["node[3,2].CH3.COUNT+0x2"]);
  expect("a tile that is missing", results("0x8000000000220164"), []);

  results("ctrl");
  press("ArrowDown");
  await follow(() => press("Enter"));
  expect("the register found", [one("h1").textContent, address()], ["UART1.CTRL", "0x40003000"]);
  fitsScreen("a register");

  type(one("#value"), "000f0105");
  expect("a decoded value", fieldValues(), [-1, 1, 2, 1]);
  expect("its meanings", texts(".fields output"), ["", "actual 2", "EVEN", ""]);
  expect("its link", location.hash, "#/UART1/CTRL?value=0xf0105");
  type(one("#value"), "100000000");
  expect("a value too wide", [one("#value").ariaInvalid, fieldValues()[0], call()], ["true", "", undefined]);
  type(one("#value"), "0x000F0105UL");
  type(one(".fields input"), "-8");
  one("[aria-label='Bit 0']").click();
  one(".values button").click();
  expect("a built value", one("#value").value, "0x00080100");
  expect("its call", call(), "handle.write(chip::uart1.ctrl.div = 1, chip::uart1.ctrl.trim = -8);");

  await follow(() => (location.hash = "#/UART0/KEY?value=0xffffffffffffffff"));
  expect("64 bits", fieldValues(), ["0xffffffffffffffff"]);

  await follow(() => one("h1 a").click());
  expect("a module in no family", texts(".families a"), []);
  await follow(() => one(".registers tr:last-child a").click());
  expect("markup as text", [one("h1").textContent, one(".lead").textContent, document.images.length],
    ["UART0.<" + "/script><img src=x onerror=alert(1)>", "<" + "!-- <b>text</b> {{data}}", 0]);

  await follow(() => one("#home").click());
  one("#tile-1-2").click();
  expect("a tile's modules", texts(".on-tile td:first-child"), ["0x8000000000120000"]);
  press("ArrowRight");
  expect("the tile that an arrow key is on", [texts("h2")[0], document.activeElement.id], ["Tile 3,2", "tile-3-2"]);
  await follow(() => one(".on-tile a").click());
  expect("a tile's registers", texts(".registers td:first-child"), ["0x8000000000320104", "0x8000000000321000"]);
  fitsScreen("a module");
  await follow(() => one(".registers tr:last-child a").click());
  type(one("#element-0"), "4999", "change");
  expect("an element's address", [location.hash, address()], ["#/node/LUT4999?tile=3,2", "0x8000000000325e1c"]);

  await follow(() => (location.hash = "#/T2"));
  expect("a module's family", texts(".families td:first-child"), ["TIMER"]);

  await follow(() => (location.hash = "#/card"));
  expect("room beside a long name", one(".registers td:last-child").offsetWidth / one(".registers").offsetWidth > 0.4, true);

  await follow(() => (location.hash = "#/card/ID"));
  type(one("#base"), "0x1000", "change");
  expect("a base", [address(), results("0x1084")], ["0x1084", "card.ID"]);
  await follow(() => (location.hash = "#/UART0/%"));
  expect("a broken link", one("h1").textContent, "Not found");

  await open("#/card/ID?base=0x1000");
  type(one("#base"), "soon", "change");
  expect("a refused base", one("#base").value, "0x1000");

  await open("#/node/LUT7?tile=2,1");
  expect("a tile that lacks the module", texts(".warning"), ["node is not on tile 2,1. The addresses below are those of tile 0,1."]);
  type(one("#element-0"), "5000", "change");
  expect("a refused element", one("#element-0").value, 7);

  await open("#/GPIO/MODE");
  const level = one("[aria-label='Value of LEVEL']");
  for (const text of ["1", "17", "170"]) type(level, text);
  expect("a number too large", [texts(".refusal:not(:empty)"), one("#value").value, call(), location.hash], ["LEVEL holds 0 to 127", "", undefined, "#/GPIO/MODE"]);
  one("[aria-label='Bit 31']").click();
  expect("nothing is left of it", one("#value").value, "0x80000000");
  expect("a reserved bit", /stores 0x00000000, which differs from the value in bit 31/.test(one("#call-warning").textContent), true);
  type(one("#value"), "800");
  expect("an msb0 field", [one("[aria-label='Value of COUNT']").value, call(), one("#call-warning")], [1, "handle.write(chip::gpio.mode.count = 1);", null]);
  type(one("[aria-label='Value of COUNT']"), "3");
  expect("its bits", one("#value").value, "0x00000c00");
  results("mode.level");
  await follow(() => press("Enter"));
  expect("the value, after a search for a field", [one("#value").value, texts(".found .field-name")], ["0x00000c00", "LEVEL"]);

  await open("#/GPIO/STATUS?value=0x2");
  expect("suspects", texts("p .badge.suspect"), ["suspect", "rsuspect"]);
  expect("a suspect is named", call(), "handle.write(chip::gpio.status.done = false);");
  await open("#/GPIO/SEED");
  expect("an unknown reset", [texts(".fields td:nth-child(4)"), call()], [[0, "?"], "handle.write(chip::gpio.seed.low = 0);"]);
  expect("a shadowed register", facts()["On the bus"], "shadowed (each store is made twice)");
  await open("#/GPIO/LIMITS?value=0xa1000a");
  expect("a value outside a range", one("#call-warning").textContent, "There is no call for this value: DIV takes only 1 to 9.");
  await open("#/GPIO/OUT");
  expect("a register's twin", facts()["Set by"], "OUTSET");
  await follow(() => one(".facts a").click());
  expect("what a twin serves", facts()["A 1 sets that bit of"], "OUT");

  await open("#/");
  expect("links to the sections", texts(".sections a").map(text => text.split(" (")[0]), ["Families", "Folds", "Changed by overlays"]);
  await follow(() => one(".sections a:nth-child(2)").click());
  expect("the folds", [isInView(one("#folds")), texts(".folds a, .folds code")], [true, ["GPIO.CH{0..1}", "chip::gpio.ch"]]);
  fitsScreen("the folds");
});
