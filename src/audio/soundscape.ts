import type { Art } from '../content/art/art.ts';
import type { Observed } from '../game/observed.ts';
import { Director } from './director.ts';
import { HowlerOutput } from './howler-output.ts';

/** The sound of a running game, in a browser. */
export class Soundscape extends Director {
  constructor(game: Observed, art: Art) {
    super(game, art, new HowlerOutput(art.files));
  }
}
