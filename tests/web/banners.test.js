// Where a troop's banner goes.

import assert from 'node:assert/strict';
import {test} from 'node:test';
import {bannerPlaces} from '../../client-stub/tiltyard_client/web/shared/troops/banner-places.js';
import {outlineOf} from '../../client-stub/tiltyard_client/web/shared/troops/outline.js';

const file = (x, top) => [0, 15, 30, 45].map((down) => [x, top + down]);

function placesFor(spots, others) {
  const troop = {...outlineOf(spots, 180, 8), heading: 180, spots};
  return bannerPlaces(troop, others, [100, 20]).map(({x, y}) => [Math.round(x), Math.round(y)]);
}

test('a banner goes above its troop, or else below', () => {
  assert.deepEqual(placesFor(file(200, 100), []).slice(0, 2), [
    [200, 77],
    [200, 168],
  ]);
});

test('it is never offered a place beside the next troop in the line', () => {
  const places = placesFor(file(200, 100), file(200, 190));
  assert.deepEqual(
    places.filter(([, y]) => y > 160),
    [],
  );
});

test('in the thick of other troops, it goes on its own', () => {
  const others = [file(200, 40), file(200, 160), file(180, 100), file(220, 100)].flat();
  assert.deepEqual(placesFor(file(200, 100), others), [[200, 123]]);
});
