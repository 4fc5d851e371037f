package io.dorisgraph.internal.executor.operator;

import io.dorisgraph.internal.executor.runtime.Pipe;
import io.dorisgraph.internal.executor.runtime.Sink;

/** A barrier of which several threads may each fill a copy, since the order of its rows is free. */
public abstract class Mergeable extends Pipe {
  protected Mergeable(Sink next) {
    super(next);
  }

  /** Takes over the rows of a copy, which is of the same class. */
  abstract void absorb(Mergeable copy);
}
