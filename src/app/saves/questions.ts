import type { Question } from '../screens/prompter.ts';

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

const capitalise = (text: string): string => text[0].toUpperCase() + text.slice(1);

/** @param offersExport Storage has failed, or may forget the save. */
export function exitQuestion(exit: Exit, offersExport: boolean): Question<'save' | 'export' | 'discard'> {
  const { heading, verb } = EXITS[exit];
  return {
    heading,
    text: UNSAVED,
    answers: [
      { value: 'save', text: `Save, then ${verb}` },
      ...(offersExport ? [{ value: 'export' as const, text: 'Export it as a file' }] : []),
      { value: 'discard', text: `${capitalise(verb)} without saving` },
    ],
  };
}

/** A page cannot tell whether a download was kept, and leaving at once could cancel it. */
export function exportedQuestion(exit: Exit): Question<'discard'> {
  const { heading, verb } = EXITS[exit];
  const text = 'The game has been exported. Check that the browser has kept the file.';
  return { heading, text, answers: [{ value: 'discard', text: capitalise(verb) }] };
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
