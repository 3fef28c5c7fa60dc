import type { SaveCard } from './screen.ts';


export function describeSave({ levelName, seconds }: SaveCard): string {
  return [levelName, `${clockTime(seconds)} in`].filter(Boolean).join(', ');
}

export function suggestName(levelName: string, seconds: number): string {
  return `${levelName || 'Lampblack'} at ${clockTime(seconds)}`;
}
