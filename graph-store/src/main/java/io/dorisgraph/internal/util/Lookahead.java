package io.dorisgraph.internal.util;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import java.util.Iterator;
import java.util.function.Predicate;

/** A sorted stream whose next item can be looked at first, as merging and grouping need. */
public final class Lookahead<T> {
  private final PeekingIterator<T> items;

  public Lookahead(Iterator<T> items) {
    this.items = Iterators.peekingIterator(items);
  }

  public boolean hasNext() {
    return items.hasNext();
  }

  /** Whether there is a next item, and it is such a one. */
  public boolean nextIs(Predicate<T> test) {
    return items.hasNext() && test.test(peek());
  }

  public T peek() {
    return requireNonNull(items.peek());
  }

  public T next() {
    return requireNonNull(items.next());
  }
}
