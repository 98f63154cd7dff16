// What a GM who also holds the host's key can reach from the table.

import {hostKey} from '../../host-key.js';
import {connect} from '../../notices.js';
import {CLOSED} from '../../shared/net/connection.js';
import {isGmSeat} from '../../shared/seat.js';

/** @import {Exact, Requests} from '../../shared/types.js' */

export const isHost = () => isGmSeat() && Boolean(hostKey());

/**
 * @template {keyof Requests} T
 * @template {Requests[T]} F
 * @param {T} type
 * @param {Exact<F, Requests[T]>} fields
 */
export function askHost(type, fields) {
  const host = connect('../ws', hostKey());
  return host
    .request(type, fields)
    .catch((error) => {
      throw host.closeCode === CLOSED.unauthorized
        ? new Error('The host’s key has changed. Open the home page’s new link.')
        : error;
    })
    .finally(() => host.close());
}
