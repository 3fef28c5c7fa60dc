/** How the player wants his picture. */
export interface Viewing {
  /** Degrees, from the bottom of the screen to the top. */
  readonly fieldOfView: number;
  /** Multiplies the exposure. */
  readonly brightness: number;
  /** Multiplies the pixels along each side. */
  readonly sharpness: number;
  /** Multisampling and anisotropic filtering. */
  readonly antialiasing: boolean;
  /** From 0 to 1: the share of raindrops and of shadow redraws, whose cost does not fall with the pixels. */
  readonly detail: number;
  /** Does without moonbeams. */
  readonly plain: boolean;
  /** The head neither bobs, nods nor rolls. */
  readonly lessMotion: boolean;
  /** Flames give a steady light. */
  readonly lessFlicker: boolean;
}

export const USUAL_VIEWING: Viewing = {
  fieldOfView: 68,
  brightness: 1,
  sharpness: 1,
  antialiasing: true,
  detail: 1,
  plain: false,
  lessMotion: false,
  lessFlicker: false,
};
