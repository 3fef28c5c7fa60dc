import type { Question } from '../prompter.ts';

/** Each way to drop the running game, as it ends "Save, then …". */
const EXITS = {
  restart: { heading: 'Start again?', verb: 'start again' },
  quit: { heading: 'Leave this game?', verb: 'leave' },
  load: { heading: 'Load another game?', verb: 'load' },
  mod: { heading: 'Play the other level?', verb: 'play it' },
  edit: { heading: 'Open the editor?', verb: 'edit' },
};

export type Exit = keyof typeof EXITS;

const UNSAVED = 'What you have done since this game was last saved will be lost.';

/** @param offersExport Storage has failed, or may forget the save. */
export function exitQuestion(exit: Exit, offersExport: boolean): Question<'save' | 'export' | 'discard'> {
  const { heading, verb } = EXITS[exit];
  return {
    heading,
    text: UNSAVED,
    answers: [
      { value: 'save', text: `Save, then ${verb}` },
      ...(offersExport ? [{ value: 'export' as const, text: `Export a file, then ${verb}` }] : []),
      { value: 'discard', text: `${verb[0].toUpperCase()}${verb.slice(1)} without saving` },
    ],
  };
}

export function versionQuestion(isUnsaved: boolean): Question<'visit' | 'load'> {
  return {
    heading: 'The level has changed',
    text: `The quicksave holds another version of this level. ${isUnsaved ? UNSAVED : ''}`.trim(),
    answers: [
      { value: 'visit', text: 'Restart this version', aside: 'where you saved' },
      { value: 'load', text: 'Load the saved version' },
    ],
  };
}
