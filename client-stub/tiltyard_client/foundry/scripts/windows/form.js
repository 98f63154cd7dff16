// A window's form, which says below its fields why it was refused.

import {html, useState} from '../../../web/shared/html.js';
import {reason} from '../../../web/shared/net/refusals.js';
import {Form} from '../../../web/shared/widgets/forms.js';

/** @param {{text: string}} props */
export function Complaints({text}) {
  const lines = text.split('\n').map((line) => html`<li>${line}</li>`);
  return text && html`<ul class="complaints" role="alert">${lines}</ul>`;
}

/** @param {{send: () => Promise<unknown>, problem?: string, buttons: unknown, children: unknown}} props */
export function WindowForm({send, problem = '', buttons, children}) {
  const [complaint, setComplaint] = useState(problem);
  const attempt = () => (setComplaint(''), send().catch((error) => setComplaint(reason(error))));
  return html`<${Form} class="stack" send=${attempt}>
    ${children}
    <${Complaints} text=${complaint} />
    <div class="buttons">${buttons}</div>
  <//>`;
}
