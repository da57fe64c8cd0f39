export const STYLESHEET = `
:root { color-scheme: light dark; --paper: #fdfcf9; --ink: #22211e; --soft: #63615a; --rule: #dedbd1; --link: #22666c; }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #1b1b1a; --ink: #e8e5dd; --soft: #a8a59b; --rule: #3b3a37; --link: #7cc3c9; }
}
body {
  max-width: 48rem; margin: 0 auto; padding: 4rem 1.5rem 6rem; background: var(--paper); color: var(--ink);
  font: 1.0625rem/1.6 Charter, "Iowan Old Style", "Palatino Linotype", Georgia, serif; overflow-wrap: break-word;
}
h1, h2, h3 { font-weight: 400; line-height: 1.2; break-after: avoid; }
h1 { margin: 0.4rem 0 2.2rem; font-size: 2.8rem; }
h1::first-letter, th::first-letter { text-transform: uppercase; }
h2 { margin: 3.6rem 0 1.1rem; padding-top: 1.1rem; border-top: 1px solid var(--rule); font-size: 1.6rem; }
h3 { margin: 2.4rem 0 0.6rem; font-size: 1.15rem; font-style: italic; }
header p, dt, figcaption, table, summary, .note, .patterns { font: 0.8125rem/1.5 system-ui, sans-serif; }
header p, dt, figcaption, small, .note, .patterns { color: var(--soft); }
header p { margin: 0; letter-spacing: 0.06em; text-transform: uppercase; }
dl { display: flex; flex-wrap: wrap; gap: 1rem 3.2rem; margin: 0; }
dl div { display: flex; flex-direction: column-reverse; }
dd { margin: 0; font-size: 2.1rem; line-height: 1.2; font-variant-numeric: lining-nums; }
dd small { font-size: 1rem; }
blockquote { margin: 0; padding-left: 1.2rem; border-left: 2px solid var(--link); white-space: pre-line; }
.warning { padding: 0.6rem 1rem; border: 1px solid #c8692b; }
figure { margin: 2rem 0; }
svg { break-inside: avoid; }
figure > svg { width: 100%; }
figcaption { margin: 0.5rem 0; }
figcaption b { color: var(--ink); font-weight: 600; }
a, summary { color: var(--link); cursor: pointer; }
.save { white-space: nowrap; }
.wide { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; border-bottom: 1px solid var(--soft); font-variant-numeric: tabular-nums; }
th { border-bottom: 1px solid var(--soft); font-weight: 600; vertical-align: bottom; }
th, td { padding: 0.3rem 0.45rem; }
tr > :first-child { padding-left: 0; }
tr > :last-child { padding-right: 0; }
tr + tr td { border-top: 1px solid var(--rule); }
td small { font-size: 0.85em; white-space: nowrap; }
.text { text-align: left; }
td { vertical-align: baseline; }
td q, td .remarks { display: block; white-space: normal; }
.number { text-align: right; }
.references { padding: 0; list-style: none; font-size: 0.9rem; }
.references li { margin: 0.4rem 0; padding-left: 1.5rem; text-indent: -1.5rem; }
@media print {
  body { padding: 0; background: none; font-size: 11pt; }
  .save, summary { display: none; }
  details::details-content { content-visibility: visible; }
}`;
