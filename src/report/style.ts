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
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(max(170px, 30%), 1fr)); gap: 12px; margin-bottom: 16px; }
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
.matrix { width: auto; border-collapse: separate; border-spacing: 2px; font-size: 14px; }
.matrix td, .matrix thead th { min-width: 56px; padding: 10px 6px; border: 0; border-radius: 3px; text-align: center; vertical-align: middle; }
.matrix td { background: var(--page); white-space: nowrap; }
.matrix tr > :first-child { position: sticky; left: 0; min-width: 0; max-width: min(30vw, 200px); padding: 0 6px 0 0; border: 0; border-radius: 0; background: #fff; box-shadow: -2px 0 0 1px #fff; text-align: right; vertical-align: middle; }
.matrix thead tr > * { padding-block: 4px; font-weight: 400; color: var(--ink); vertical-align: bottom; }
.upright thead span { display: inline-block; max-height: 150px; writing-mode: vertical-rl; rotate: 180deg; text-align: left; }
.tight, .tight thead th { font-size: 12px; }
.tight td, .tight thead th { min-width: 24px; padding: 4px 2px; }
.bars { display: grid; grid-template-columns: fit-content(50%) 1fr auto; gap: 6px 12px; align-items: center; font-size: 14px; font-variant-numeric: tabular-nums; }
.bars > :nth-child(3n) { color: var(--faint); text-align: right; white-space: nowrap; }
.bar i { display: block; height: 14px; background: var(--accent); border-radius: 2px; }
.panels { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(262px, 100%), 1fr)); gap: 20px; }
.panels + .scrolls { margin-top: 16px; }
.panels svg { width: 100%; max-width: 340px; }
figure { margin: 0; }
h3 { margin: 0 0 4px; font-size: 14px; }
figcaption { margin-top: 6px; color: var(--faint); font-size: 13px; }
svg { display: block; overflow: visible; font-size: 12px; }
.medium, .narrow { display: none; }
@media (max-width: 919px) { .wide { display: none; } .medium { display: block; } .medium svg { width: 100%; max-width: 700px; } }
@media (max-width: 579px) { .medium { display: none; } .narrow { display: block; } .narrow svg { width: 100%; max-width: 390px; } }
@media (max-width: 640px) {
  .tiles { grid-template-columns: repeat(auto-fit, minmax(130px, 1fr)); }
  .matrix:not(.tight) { font-size: 12px; }
  .matrix:not(.tight) td, .matrix:not(.tight) thead th { min-width: 28px; padding-inline: 3px; }
  main { padding: 20px 8px; }
  h1 { padding: 0 8px; font-size: 23px; }
  section { padding: 16px 12px; }
  table { font-size: 13px; }
  th, td { padding: 6px 4px; }
  dl { display: block; }
  dd { margin-bottom: 8px; }
  .rules tr { display: flex; flex-wrap: wrap; border-bottom: 1px solid var(--line); }
  .rules tr > * { flex: 1; border: 0; }
  .rules tr > :first-child { flex: 0 0 8%; }
  .rules tr > :nth-child(2) { flex: 0 0 92%; }
  .rules tr > :nth-child(3) { margin-left: 8%; white-space: normal; }
}
@media print { body { background: none; } section { break-inside: avoid; print-color-adjust: exact; } }
`;
