// A window's form, which says below its fields why it was refused.

import {useState} from 'preact/hooks';
import {reason} from '../../../web/shared/net/refusals.js';
import {Form} from '../../../web/shared/widgets/forms.js';

/** @import {Markup} from '../../../web/shared/types.js' */

/** @param {{text: string}} props */
export function Complaints({text}) {
  const lines = text.split('\n').map((line) => <li>{line}</li>);
  return (
    text && (
      <ul class="complaints" role="alert">
        {lines}
      </ul>
    )
  );
}

/** @param {{send: () => Promise<unknown>, problem?: string, buttons: Markup, children: Markup}} props */
export function WindowForm({send, problem = '', buttons, children}) {
  const [complaint, setComplaint] = useState(problem);
  const attempt = () => {
    setComplaint('');
    return send().catch((error) => setComplaint(reason(error)));
  };
  return (
    <Form class="stack" send={attempt}>
      {children}
      <Complaints text={complaint} />
      <div class="buttons">{buttons}</div>
    </Form>
  );
}
