/** The player's graphics settings, as the view uses them. */
export interface ViewSettings {
  /** The vertical field of view, in degrees. */
  readonly fieldOfView: number;
  /** Multiplies the exposure. */
  readonly brightness: number;
  /** Multiplies the pixels along each side. */
  readonly sharpness: number;
  /** Multisampling and anisotropic filtering. */
  readonly antialiasing: boolean;
  /** The fraction, from 0 to 1, of raindrops and shadow redraws. Their cost does not fall with the resolution. */
  readonly detail: number;
  /** Turns off moonbeams. */
  readonly plain: boolean;
  /** Turns off head bob, pitch and roll. */
  readonly lessMotion: boolean;
  /** Flames give a steady light. */
  readonly lessFlicker: boolean;
}

export const DEFAULT_VIEW_SETTINGS: ViewSettings = {
  fieldOfView: 68,
  brightness: 1,
  sharpness: 1,
  antialiasing: true,
  detail: 1,
  plain: false,
  lessMotion: false,
  lessFlicker: false,
};
