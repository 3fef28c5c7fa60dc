import type { SaveCard } from './screen.ts';

export function describeSave({ levelName, seconds, remark }: SaveCard): string {
  return [levelName, remark, `${clockTime(seconds)} played`].filter(Boolean).join(', ');
}

export function describeWin({ difficulty, seconds }: { difficulty: string; seconds: number }): string {
  return `won in ${clockTime(seconds)}${difficulty === 'normal' ? '' : `, ${difficulty}`}`;
}

export function suggestName(levelName: string, seconds: number): string {
  return `${levelName || 'Lampblack'} at ${clockTime(seconds)}`;
}

export function clockTime(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}
