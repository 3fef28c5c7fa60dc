import type { SaveCard } from './screen.ts';


export function describeSave({ levelName, seconds }: SaveCard): string {
  return [levelName, `${clockTime(seconds)} in`].filter(Boolean).join(', ');
}
