import { Howler } from 'howler';
import { Reverb } from '../spatial/reverb.ts';
import { SAMPLE_RATE } from '../synth/signal.ts';

/** The private parts of the `Howler` global that we use. howler's version is pinned because of them. */
interface HowlerInternals {
  state: string;
  /** howler swaps this in for a finished source's buffer, which Safari would otherwise never free. */
  _scratchBuffer: AudioBuffer;
  _autoResume(): void;
}
const howler = Howler as unknown as HowlerInternals;

/**
 * The master gain. It is below 1 because the limiter adds a few dB, and lets the sharpest peaks a little past full
 * scale.
 */
const HEADROOM = 0.85;
/** Safari resumes an audio context only inside a handler of one of these events. */
const GESTURES = ['click', 'keydown', 'touchend'];
/**
 * The interval between attempts to recover audio. Polling is needed because no event marks a reconnected device or the
 * end of a call, and gamepad input is not a user gesture.
 */
export const AUDIO_RETRY_MS = 2000;

/**
 * The master bus: the audio context, the limiter and the reverb. It resumes the context whenever the browser allows.
 */
export class MasterBus {
  /** Decoding resamples a sound to the context's rate. At the device's rate, sounds would take 50% more memory. */
  readonly context = new AudioContext({ sampleRate: SAMPLE_RATE });
  readonly limiter = new DynamicsCompressorNode(this.context, { threshold: -8, knee: 4, ratio: 16, attack: 0.002 });
  readonly reverb = new Reverb(this.context, this.limiter);
  private readonly listening = new AbortController();
  private readonly retry: ReturnType<typeof setInterval>;
  private pendingResumes = 0;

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
    // While autoplay is blocked, `resume()` stays pending, so the timer does not pile up more calls.
    this.retry = setInterval(() => this.pendingResumes === 0 && this.resume(), AUDIO_RETRY_MS);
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
    const settled = (): number => this.pendingResumes--;
    this.pendingResumes++;
    // A rejection is expected here. The next gesture or retry tries again.
    this.context.resume().then(settled, settled);
  }
}
