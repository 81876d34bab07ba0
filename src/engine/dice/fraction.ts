export function gcd(a: bigint, b: bigint): bigint {
  let [x, y] = [a < 0n ? -a : a, b < 0n ? -b : b];
  while (y !== 0n) [x, y] = [y, x % y];
  return x;
}

/** An exact ratio in lowest terms. Odds pass 2^53 quickly, so both parts are BigInts. */
export class Fraction {
  readonly kind = "fraction";
  readonly top: bigint;
  readonly bottom: bigint;

  constructor(top: bigint, bottom = 1n) {
    const divisor = gcd(top, bottom) * (bottom < 0n ? -1n : 1n);
    this.top = top / divisor;
    this.bottom = bottom / divisor;
  }

  /** The simplest fraction that gives this number, so that `1 / 3` comes back as a third. */
  static of(value: number | Fraction): Fraction {
    if (value instanceof Fraction) return value;
    if (Number.isInteger(value)) return new Fraction(BigInt(value));
    // Continued fractions: each step is the best ratio of its size.
    let [top, bottom, lastTop, lastBottom] = [Math.floor(value), 1, 1, 0];
    let rest = value - top;
    while (top / bottom !== value && rest !== 0 && bottom < 1e15) {
      const whole = Math.floor(1 / rest);
      if (!Number.isSafeInteger(whole)) break;
      rest = 1 / rest - whole;
      [top, bottom, lastTop, lastBottom] = [whole * top + lastTop, whole * bottom + lastBottom, top, bottom];
    }
    return new Fraction(BigInt(top), BigInt(bottom));
  }

  plus(other: Fraction): Fraction {
    return new Fraction(this.top * other.bottom + other.top * this.bottom, this.bottom * other.bottom);
  }

  minus(other: Fraction): Fraction {
    return this.plus(new Fraction(-other.top, other.bottom));
  }

  times(other: Fraction): Fraction {
    return new Fraction(this.top * other.top, this.bottom * other.bottom);
  }

  over(other: Fraction): Fraction {
    return new Fraction(this.top * other.bottom, this.bottom * other.top);
  }

  compare(other: Fraction): number {
    const difference = this.top * other.bottom - other.top * this.bottom;
    return difference < 0n ? -1 : difference > 0n ? 1 : 0;
  }

  toNumber(): number {
    const quotient = Number(this.top) / Number(this.bottom);
    if (Number.isFinite(Number(this.top)) && Number.isFinite(Number(this.bottom))) return quotient;
    return Number((this.top << 128n) / this.bottom) / 2 ** 128;
  }

  /** Rounded half away from zero, exactly. */
  toFixed(places: number): string {
    const size = this.top < 0n ? -this.top : this.top;
    const scaled = (2n * size * 10n ** BigInt(places) + this.bottom) / (2n * this.bottom);
    const digits = scaled.toString().padStart(places + 1, "0");
    const text = places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`;
    return this.top < 0n && scaled !== 0n ? `-${text}` : text;
  }

  toString(): string {
    return this.bottom === 1n ? `${this.top}` : `${this.top}/${this.bottom}`;
  }
}
