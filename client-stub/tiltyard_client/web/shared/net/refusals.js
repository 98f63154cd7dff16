// Why a request failed, for a program and for a person.

/** @import {Refusal} from '../types.js' */

/** A request that the server refused, or one that can never be sent: then the code is `closed` or `limit`. */
export class Refused extends Error {
  /** @param {string} code @param {string} message @param {Partial<Refusal>} [details] */
  constructor(code, message, {rule = null, problem = message, mistakes = [], details = {}} = {}) {
    super(message);
    this.name = 'Refused';
    this.code = code;
    this.rule = rule;
    this.problem = problem;
    this.mistakes = mistakes;
    this.details = details;
  }
}

/** What went wrong, in words fit to show, with a line for each mistake. @param {unknown} error */
export function reason(error) {
  if (!(error instanceof Refused)) return error instanceof Error ? error.message : String(error);
  const lines = error.mistakes.map(({label, problem}) =>
    problem.startsWith(label) ? problem : `${label}: ${problem}`,
  );
  return lines.join('\n') || error.problem;
}
