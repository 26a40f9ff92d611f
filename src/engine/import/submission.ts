import { Hop } from '../../crawl/index.js';

/** It is the sending of a form, whose data no log holds. */
export const isSubmission = ({ hopPath }: { hopPath: string }): boolean => hopPath.endsWith(Hop.Submit);

/** A submission or one of the redirects that follow it, any of which may set the cookies. */
export const isLoginStep = ({ hopPath }: { hopPath: string }): boolean => /SR*$/.test(hopPath);
