import type { PromptRequest } from '../screens/prompter.ts';

/** The ways to leave the running game. Each verb completes "Save, then …". */
const EXITS = {
  restart: { heading: 'Start again?', verb: 'start again' },
  quit: { heading: 'Leave this game?', verb: 'leave' },
  load: { heading: 'Load another game?', verb: 'load' },
  mod: { heading: 'Play the other level?', verb: 'play it' },
  edit: { heading: 'Open the editor?', verb: 'edit' },
};

export type ExitReason = keyof typeof EXITS;

const UNSAVED = 'What you have done since this game was last saved will be lost.';

const capitalise = (text: string): string => text[0].toUpperCase() + text.slice(1);

/** @param offersExport True if storage has failed, or may lose the save. */
export function exitPrompt(reason: ExitReason, offersExport: boolean): PromptRequest<'save' | 'export' | 'discard'> {
  const { heading, verb } = EXITS[reason];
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
export function exportedPrompt(reason: ExitReason): PromptRequest<'discard'> {
  const { heading, verb } = EXITS[reason];
  const text = 'The game has been exported. Check that the browser has kept the file.';
  return { heading, text, answers: [{ value: 'discard', text: capitalise(verb) }] };
}

/** Asked before a quickload that would undo edits to the level. */
export function versionPrompt(isUnsaved: boolean): PromptRequest<'restart' | 'load'> {
  return {
    heading: 'The level has changed',
    text: `The quicksave holds another version of this level. ${isUnsaved ? UNSAVED : ''}`.trim(),
    answers: [
      { value: 'restart', text: 'Restart this version', aside: 'where you saved' },
      { value: 'load', text: 'Load the saved version' },
    ],
  };
}
