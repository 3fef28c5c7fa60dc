import { render } from 'preact';
import './modding.css';

export function showDropHint(root: HTMLElement, shown: boolean): void {
  render(shown && <p class="drop-hint">Drop a level or a zipped mod, to play it</p>, root);
}
