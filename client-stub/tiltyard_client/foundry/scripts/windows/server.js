// Where the GM gives the server's address and key.

import {openWindow} from '../adapter/screen.js';
import {keep, kept, share, shared} from '../adapter/world.js';
import {buttons, complaints, el, form, labeled} from '../dom.js';
import {connectAsHost, keySlot, readAddress} from '../connect.js';
import {reasons} from '../ids.js';

/** @type {import('../adapter/screen.js').Frame | undefined} */
let frame;

/** Nothing is kept until the server has taken the key. @param {() => unknown} then @param {string} [problem] */
export function openServerWindow(then, problem) {
  const value = shared('host')?.server ?? '';
  const address = el('input', {type: 'text', required: true, value, placeholder: 'http://192.168.1.20:8765'});
  const key = el('input', {type: 'password', autocomplete: 'off'});
  const errors = complaints();
  if (problem) errors.show(problem);

  async function save() {
    errors.show();
    try {
      const {server, key: linked} = readAddress(address.value);
      const secret = key.value.trim() || linked || kept(keySlot(server));
      (await connectAsHost(server, secret)).close();
      await keep(keySlot(server), secret);
      await share('host', {server});
      const link = shared('link');
      if (link && link.server !== server) await share('link', {...link, server});
      frame?.close();
      then();
    } catch (error) {
      errors.show(...reasons(error));
    }
  }

  const content = form(
    save,
    el('p', {}, 'Paste the home page’s link that “tiltyard serve” printed, or give its address and key.'),
    labeled('Address', address),
    labeled('Key', key),
    el('p', {className: 'hint'}, 'Your players’ browsers use this address too. The key stays in this browser.'),
    errors.node,
    buttons(el('button', {type: 'submit'}, 'Connect')),
  );
  frame?.close();
  frame = openWindow({name: 'server', title: 'Tiltyard server', position: {width: 460}, content});
}
