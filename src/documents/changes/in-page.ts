/**
 * Runs in the page. Fits the handout on its one page: with more columns and smaller type first, then by shortening
 * the longest lists. Gives how many lines were left off.
 */
export function fitHandout(): number {
  const main = document.querySelector("main") as HTMLElement;
  const settings = [
    [1, 12],
    [1, 11],
    [2, 10.5],
    [2, 10],
    [2, 9],
    [2, 8.5],
    [3, 8],
  ];
  for (const [columns, size] of settings) {
    document.body.style.setProperty("--columns", `${columns}`);
    document.body.style.setProperty("--size", `${size}pt`);
    if (main.scrollWidth <= main.clientWidth && main.scrollHeight <= main.clientHeight) return 0;
  }
  main.querySelector(".more")?.removeAttribute("hidden");
  let leftOff = 0;
  while (main.scrollWidth > main.clientWidth) {
    const [longest] = [...main.querySelectorAll("ul")].sort((a, b) => b.children.length - a.children.length);
    const last =
      longest && longest.children.length > 1
        ? longest.lastElementChild
        : [...main.querySelectorAll(".difference")].at(-1);
    if (!last) break;
    const section = last.closest("section");
    last.remove();
    if (!section?.querySelector(".difference")) section?.remove();
    leftOff++;
  }
  return leftOff;
}
