// Uses the reference of chip.regs as a reader would, through the page's elements alone.
(async () => {
  const failures = [];
  addEventListener("error", event => failures.push(event.message));
  const one = selector => document.querySelector(selector);
  const texts = selector => [...document.querySelectorAll(selector)].map(each => each.textContent);
  const expect = (what, found, wanted) => {
    if (String(found) !== String(wanted)) failures.push(`${what}: found ${found}, wanted ${wanted}`);
  };
  const type = (input, text, event = "input") => {
    input.focus();
    input.value = text;
    input.dispatchEvent(new Event(event));
  };
  const press = key => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  const follow = action => new Promise(done => {
    addEventListener("hashchange", done, {once: true});
    action();
  });
  const results = query => (type(one("#search"), query), texts("#results .name"));
  const address = () => one("#address").textContent;
  const fieldValues = () => [...document.querySelectorAll(".fields input")].map(each => each.value);
  const fitsScreen = page => expect(`${page} fits the screen`, document.documentElement.scrollWidth <= innerWidth, true);

  try {
    expect("the memory map", texts(".memory-map td:first-child"), ["0x40002000", "0x40003000", "0x50000000", "0x50001000", "base+0x80"]);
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
    expect("a value too wide", [one("#value").ariaInvalid, fieldValues()[0]], ["true", -1]);
    type(one(".fields input"), "-8");
    one("[aria-label='Bit 0']").click();
    one(".values button").click();
    expect("a built value", one("#value").value, "0x00080100");
    expect("its call", one("#call").textContent.replace(/\s+/g, " "), "handle.write(chip::uart1.ctrl.div = 1, chip::uart1.ctrl.trim = -8);");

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
    document.activeElement.click();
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
    expect("what was loaded", performance.getEntriesByType("resource").length, 0);
  } catch (error) {
    failures.push(error.stack);
  }
  one("#report").textContent = failures.join("\n") || "all steps passed";
})();
