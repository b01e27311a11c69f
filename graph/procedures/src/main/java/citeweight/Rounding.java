package citeweight;

/** Takes the noise out of floating-point results, so that scores that should tie do. */
final class Rounding {
    private Rounding() {}

    /** To nine decimals: ten weights of 0.1 make 1. */
    static double decimals(double value) {
        return Math.rint(value * 1e9) / 1e9;
    }

    /** To ten significant digits, for shares and chances, which may be tiny. */
    static double significant(double value) {
        if (value < 1e-290) return 0;
        double scale = Math.pow(10, 9 - Math.floor(Math.log10(value)));
        return Math.rint(value * scale) / scale;
    }
}
