// The GM's tool for showing a side some ground, or having it forget some.

import {sideName} from '../../../shared/labels.js';
import {command} from '../../../shared/seat.js';
import {Action} from '../../../shared/widgets/forms.js';
import {click} from '../../../shared/wording.js';
import {desk} from '../../state/desk.js';
import {lookingAs} from './looking.js';

/** @import {Point} from '../../../shared/types.js' */
/** @import {UncoverTool} from '../../state/desk.js' */

/** @param {UncoverTool} tool @param {Point[] | null} points Null is the whole field. */
export const uncover = ({cover}, points) => command('uncover', {side: lookingAs(), points, cover});

/** @param {UncoverTool} tool */
export function uncoverInstruction({cover}) {
  const side = lookingAs();
  const whom = side ? sideName(side) : 'the players';
  return `To ${cover ? 'cover' : 'uncover'} ground for ${whom}, drag a box, or ${click} each corner and the last one twice.`;
}

/** For the tool's card. */
export function UncoverAll() {
  const {tool} = desk;
  if (tool?.kind !== 'uncover') return null;
  return (
    <Action class="small" act={() => uncover(tool, null)}>
      {tool.cover ? 'Cover all' : 'Uncover all'}
    </Action>
  );
}
