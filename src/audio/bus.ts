import { Howler } from 'howler';
import { Echo } from './echo.ts';
import { SAMPLE_RATE } from './synth/signal.ts';

/** What we use of howler that it does not publish. Its version is pinned for the sake of these. */
interface HowlerInside {
  state: string;
  /** Unless it is set, the first Howl replaces a context that does not run at 44.1 kHz. */
  _mobileUnloaded: boolean;
  _autoResume(): void;
}
const howler = Howler as unknown as HowlerInside;
/** howler's own idea of the context's state lags until this is called, and it holds back voices meanwhile. */
const wake = (): void => howler._autoResume();

/** The limiter raises everything by a few dB, and lets the sharpest peaks a little past full scale. */
const HEADROOM = 0.85;

/** What every voice goes into. Make one for the page, before its first Howl. */
export class Bus {
  /** A sound is resampled to the context's rate as it is decoded. At the device's, it would take half as much room again. */
  readonly context = new AudioContext({ sampleRate: SAMPLE_RATE });
  readonly limiter = new DynamicsCompressorNode(this.context, { threshold: -8, knee: 4, ratio: 16, attack: 0.002 });
  readonly echo = new Echo(this.context, this.limiter);

  constructor() {
    const { context } = this;
    Howler.ctx = context;
    Howler.masterGain = new GainNode(context, { gain: HEADROOM });
    Howler.autoSuspend = false;
    howler._mobileUnloaded = true;
    this.limiter.connect(Howler.masterGain).connect(context.destination);
    context.addEventListener('statechange', wake);
    if (context.state === 'running') wake();
  }

  /** Until then howler would queue each voice, and play the whole queue at the first click. */
  get isRunning(): boolean {
    return this.context.state === 'running' && howler.state === 'running';
  }
}
