package io.dorisgraph.internal.cypher.syntax;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** A condition on a node's labels or a relationship's type, such as {@code A&!B}. */
public sealed interface LabelTest {
  boolean holds(Collection<String> labels);

  Stream<String> names();

  /** This label. */
  record Name(String name) implements LabelTest {
    @Override
    public boolean holds(Collection<String> labels) {
      return labels.contains(name);
    }

    @Override
    public Stream<String> names() {
      return Stream.of(name);
    }
  }

  /** {@code %}, any label. */
  record Wildcard() implements LabelTest {
    @Override
    public boolean holds(Collection<String> labels) {
      return !labels.isEmpty();
    }

    @Override
    public Stream<String> names() {
      return Stream.empty();
    }
  }

  /** {@code !test}. */
  record Not(LabelTest test) implements LabelTest {
    @Override
    public boolean holds(Collection<String> labels) {
      return !test.holds(labels);
    }

    @Override
    public Stream<String> names() {
      return test.names();
    }
  }

  /** All of several tests, or else any. */
  record Several(List<LabelTest> tests, boolean needsAll) implements LabelTest {
    @Override
    public boolean holds(Collection<String> labels) {
      return tests.stream().anyMatch(test -> test.holds(labels) != needsAll) != needsAll;
    }

    @Override
    public Stream<String> names() {
      return tests.stream().flatMap(LabelTest::names);
    }
  }

  /** Whether it only lists names, of which all must be there, or else any. */
  default boolean isList(boolean ofAll) {
    return this instanceof Name
        || (this instanceof Several several
            && several.needsAll == ofAll
            && several.tests.stream().allMatch(test -> test.isList(ofAll)));
  }
}
