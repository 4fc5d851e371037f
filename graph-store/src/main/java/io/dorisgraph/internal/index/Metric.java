package io.dorisgraph.internal.index;

import com.google.common.base.Ascii;

/** How two vectors are scored. Under each, a higher score is a better one. */
public enum Metric {
  /** 1 / (1 + the square of their distance). */
  L2,
  /** The cosine of their angle. */
  COSINE,
  /** Their dot product. */
  DOT;

  @Override
  public String toString() {
    return Ascii.toLowerCase(name());
  }
}
