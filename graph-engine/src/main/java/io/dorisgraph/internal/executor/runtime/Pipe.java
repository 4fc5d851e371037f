package io.dorisgraph.internal.executor.runtime;

/** A sink that passes rows on to another. */
public abstract class Pipe extends Sink {
  protected final Sink next;

  protected Pipe(Sink next) {
    this.next = next;
  }

  @Override
  public void end() {
    next.end();
  }
}
