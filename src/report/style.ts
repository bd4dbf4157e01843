export const STYLE = `
:root { --ink: #1c2430; --faint: #5b6675; --line: #dde2e9; --page: #f4f6f9; --accent: #2f63c8; }
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 960px; margin: 0 auto; padding: 32px 16px; overflow-wrap: anywhere; }
h1 { margin: 0 0 20px; font-size: 28px; line-height: 1.2; }
h2 { margin: 0; font-size: 18px; }
section { margin-bottom: 16px; padding: 20px 24px; background: #fff; border: 1px solid var(--line); border-radius: 10px; }
.lead { margin: 4px 0 16px; color: var(--faint); }
.lead:last-child { margin-bottom: 0; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(130px, 1fr)); gap: 12px; margin-bottom: 16px; }
.tile { padding: 12px 14px; background: var(--page); border-radius: 8px; }
.tile > * { display: block; }
.tile b { font-size: 26px; line-height: 1.2; }
.tile small { color: var(--faint); }
.scrolls { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: break-word; }
th, td { padding: 6px 8px; border-bottom: 1px solid var(--line); text-align: right; vertical-align: top; }
thead th { color: var(--faint); font-size: 13px; }
tbody th { font-weight: 400; }
tr > :first-child, .rules tr > :nth-child(-n + 3) { text-align: left; }
.rules tbody th, .rules em { color: var(--faint); font-style: normal; }
.rules td:nth-child(3) { white-space: nowrap; }
.swatch { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 2px; }
.legend { display: flex; flex-wrap: wrap; gap: 4px 16px; margin: 0 0 8px; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 4px 20px; margin: 0; }
dt { color: var(--faint); }
dd { margin: 0; }
svg { display: block; font-size: 12px; }
.narrow { display: none; }
@media (max-width: 640px) {
  main { padding: 20px 8px; }
  h1 { padding: 0 8px; font-size: 23px; }
  section { padding: 16px 12px; }
  table { font-size: 13px; }
  th, td { padding: 6px 4px; }
  dl { display: block; }
  dd { margin-bottom: 8px; }
  .wide { display: none; }
  .narrow { display: block; }
  .rules tr { display: flex; flex-wrap: wrap; border-bottom: 1px solid var(--line); }
  .rules tr > * { flex: 1; border: 0; }
  .rules tr > :first-child { flex: 0 0 8%; }
  .rules tr > :nth-child(2) { flex: 0 0 92%; }
  .rules tr > :nth-child(3) { margin-left: 8%; white-space: normal; }
}
@media print { body { background: none; } section { break-inside: avoid; print-color-adjust: exact; } }
`;
