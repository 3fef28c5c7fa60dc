import { Howler } from 'howler';
import { Echo } from '../spatial/echo.ts';
import { SAMPLE_RATE } from '../synth/signal.ts';

/** What we use of howler that it does not publish. Its version is pinned for the sake of these. */
interface HowlerInside {
  state: string;
  /** It is put in place of a finished source's buffer, which Safari would otherwise never free. */
  _scratchBuffer: AudioBuffer;
  _autoResume(): void;
}
const howler = Howler as unknown as HowlerInside;

/** The limiter raises everything by a few dB, and lets the sharpest peaks a little past full scale. */
const HEADROOM = 0.85;
/** Safari resumes a context only from the handler of one of these. */
const GESTURES = ['click', 'keydown', 'touchend'];
/** A returning device or the end of a call sends no event, and a gamepad sends no gesture. */
export const RETRY_MS = 2000;

/** The audio context, and what every voice goes into. It resumes itself whenever the browser allows. */
export class Bus {
  /** A sound is resampled to the context's rate as it is decoded. At the device's, it would take half as much room again. */
  readonly context = new AudioContext({ sampleRate: SAMPLE_RATE });
  readonly limiter = new DynamicsCompressorNode(this.context, { threshold: -8, knee: 4, ratio: 16, attack: 0.002 });
  readonly echo = new Echo(this.context, this.limiter);
  private readonly listening = new AbortController();
  private readonly retry: ReturnType<typeof setInterval>;
  private resuming = 0;

  constructor() {
    const { context } = this;
    Howler.ctx = context;
    Howler.masterGain = new GainNode(context, { gain: HEADROOM });
    // howler's unlock and auto-resume both drop the promise of `resume()`, which rejects during an interruption.
    Howler.autoUnlock = Howler.autoSuspend = false;
    howler._autoResume = () => {};
    // Voices start only while `isRunning`, so howler never needs to queue one.
    howler.state = 'running';
    howler._scratchBuffer = context.createBuffer(1, 1, SAMPLE_RATE);
    this.limiter.connect(Howler.masterGain).connect(context.destination);

    const { signal } = this.listening;
    for (const type of [...GESTURES, 'visibilitychange'])
      document.addEventListener(type, () => this.resume(), { capture: true, signal });
    // While autoplay is blocked, the promise stays pending, and one is enough.
    this.retry = setInterval(() => this.resuming === 0 && this.resume(), RETRY_MS);
  }

  get isRunning(): boolean {
    return this.context.state === 'running';
  }

  /** A closed context cannot be resumed, so the bus must be replaced. */
  get isClosed(): boolean {
    return this.context.state === 'closed';
  }

  dispose(): void {
    this.listening.abort();
    clearInterval(this.retry);
  }

  private resume(): void {
    if (this.isRunning || this.isClosed) return;
    const settled = (): number => this.resuming--;
    this.resuming++;
    // A refusal is expected, and needs only the next attempt.
    this.context.resume().then(settled, settled);
  }
}
