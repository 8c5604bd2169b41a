export const PAGE_STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1b1f27; --soft: #596273; --rule: #dcdfe6;
  --now: #2f66d8; --before: #a3adbf; --up: #b42318; --down: #17753f; --warning: #8a5a00; }
@media (prefers-color-scheme: dark) { :root { --page: #12151b; --card: #1b2029; --ink: #e8ebf0; --soft: #9fa9ba;
  --rule: #303745; --now: #74a2ff; --before: #5b6679; --up: #ff8d82; --down: #63d492; --warning: #f0c05a; } }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 1.5rem 1rem 3rem; max-width: 64rem; background: var(--page); color: var(--ink);
  font: 1rem/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.5rem; line-height: 1.25; }
h2 { margin: 2rem 0 .75rem; font-size: 1.15rem; }
h3 { margin: 0; font-size: 1rem; }
p { margin: .25rem 0; }
small, .soft { color: var(--soft); }
.cards { display: grid; gap: .75rem; grid-template-columns: repeat(auto-fill, minmax(min(18rem, 100%), 1fr)); }
article, ul { background: var(--card); border: 1px solid var(--rule); border-radius: .5rem; }
article { padding: .75rem 1rem; }
.row { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; gap: 0 .75rem; }
.figure { font-size: 1.6rem; font-variant-numeric: tabular-nums; }
.up, .error { color: var(--up); }
.down { color: var(--down); }
.warning { color: var(--warning); }
.note { color: var(--now); }
svg { display: block; width: 100%; height: 4rem; border-bottom: 1px solid var(--rule); }
.suite, .cards { margin: .75rem 0; }
.retuned { fill: var(--warning); }
summary { cursor: pointer; color: var(--soft); }
li ul { border: 0; }
li li { padding: .3rem 0; }
.now { fill: var(--now); }
.before { fill: var(--before); }
ul { margin: 0; padding: 0; list-style: none; }
li { padding: .6rem 1rem; }
li + li { border-top: 1px solid var(--rule); }
`;
