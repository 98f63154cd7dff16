// Runs before the modules, in syntax that any browser reads. The newest thing that they cannot do without is the
// copying of arrays: toSorted, toSpliced, toReversed and with, which every browser gained at once.

if (!Array.prototype.toSorted) {
  document.body = document.createElement('body');
  document.body.innerHTML =
    '<main class="shut"><h1>Tiltyard</h1><p role="alert">This browser is too old for the table. Open the same link in ' +
    'Chrome or Edge 110, Firefox 115, Safari 16 or later. An iPhone or iPad needs iOS 16.</p></main>';
  if (window.stop) window.stop();
}
