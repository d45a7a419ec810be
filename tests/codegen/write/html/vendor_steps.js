// Searches the reference of vendor.svd with names and addresses as a vendor's C code spells them.
steps(async () => {
  const best = {"TIM1.CR1": "TIM1.CR1", "tim1 cen": "TIM1.CR1.CEN", TIM1_CR1: "TIM1.CR1", "RCC->PLLCFGR": "RCC.RCC_PLLCFGR",
    RCC_PLLCFGR: "RCC.RCC_PLLCFGR", TIM1: "TIM1", TIM: "TIM15", E000E100: "NVIC.ISER0", "0x40012C00UL": "TIM1.CR1"};
  for (const [query, name] of Object.entries(best)) expect(query, results(query)[0], name);
  results("TIM1.CR1");
  await follow(() => press("Enter"));
  expect("the register found", [one("h1").textContent, one(".lead").textContent], ["TIM1.CR1", "Control register"]);
});
