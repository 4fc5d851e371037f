package io.dorisgraph.internal.executor;

import com.google.common.base.Ascii;

/**
 * Which executor a traversal gets, and why.
 *
 * @param detail the reason in words, as a clause
 */
public record Choice(Reason reason, String detail) {
  /** Each is a series of the metrics. */
  public enum Reason {
    /** The operators do all of it. */
    COVERED,
    /** The operators begin, and TinkerPop's steps go on with elements of the index. */
    PARTLY_COVERED,
    /** An option or a setting asks for SQL. */
    OPTION,
    /** It is of a kind that the index does not serve, such as one that writes. */
    NOT_SERVED,
    /** The index lacks a part that it reads. */
    NOT_BUILT,
    /** SQL promises to be faster, or the operators have given up. */
    COST;

    public boolean isInMemory() {
      return this == COVERED || this == PARTLY_COVERED;
    }

    public String executor() {
      return isInMemory() ? "memory" : "sql";
    }

    @Override
    public String toString() {
      return Ascii.toLowerCase(name());
    }
  }

  public String executor() {
    return reason.executor();
  }
}
