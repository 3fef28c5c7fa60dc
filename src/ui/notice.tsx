import { render, type JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import './notice.css';

export interface Notice {
  readonly text: string;
  /** Whether it reports a failure. Such a notice stays for longer. */
  readonly bad?: boolean;
}

const STAY_MS = { good: 3000, bad: 10_000 };

function Toast({ notice }: { notice: Notice }): JSX.Element | null {
  const [gone, setGone] = useState<Notice>();
  const kind = notice.bad ? 'bad' : 'good';
  useEffect(() => {
    const timer = setTimeout(() => setGone(notice), STAY_MS[kind]);
    return () => clearTimeout(timer);
  }, [notice, kind]);
  return gone === notice ? null : <p class={`notice ${kind}`}>{notice.text}</p>;
}

/** Shows a brief message in the corner, over play or any screen. It replaces the previous one. */
export function showNotice(root: HTMLElement, notice: Notice): void {
  render(<Toast notice={notice} />, root);
}
