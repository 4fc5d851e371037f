package io.dorisgraph.differential;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A chain being written, with what is known of its traversers. */
final class Walk {

  /** What the traversers hold. */
  enum Type {
    VERTEX,
    EDGE,
    /** Numbers whose sum is the same in any order. */
    NUMBER,
    TEXT,
    VALUE,
    PROPERTY,
    PATH,
    /** A map with the keys p and q. */
    PAIR,
    LIST,
    /** A map whose values are counts. */
    COUNTS,
    ENTRY,
    OTHER;

    boolean isElement() {
      return this == VERTEX || this == EDGE;
    }

    /** Whether sorting leaves no tie between objects that differ. */
    boolean sortsFully() {
      return isElement() || this == TEXT;
    }
  }

  final List<Chain.Link> links = new ArrayList<>();
  final Map<String, Type> labels = new TreeMap<>();
  final int depth;
  Type type;

  /** What a list holds, or a map has as keys. */
  Type member = Type.OTHER;

  /** False once a step has picked one of several traversers that differ only in their past. */
  boolean knowsPast = true;

  /** Whether a step may see all the traversers, which in a branch of a loop it would not. */
  boolean mayWait = true;

  boolean looping;

  Walk(Type type, int depth) {
    this.type = type;
    this.depth = depth;
  }

  Walk child() {
    Walk child = new Walk(type, depth + 1);
    child.labels.putAll(labels);
    child.member = member;
    child.knowsPast = knowsPast;
    child.looping = looping;
    return child;
  }

  @CanIgnoreReturnValue
  Walk add(String template, Walk... children) {
    links.add(new Chain.Link(template, Stream.of(children).map(Walk::chain).toList()));
    return this;
  }

  @CanIgnoreReturnValue
  Walk to(Type next, String template, Walk... children) {
    type = next;
    return add(template, children);
  }

  void forgetPast() {
    knowsPast = false;
    labels.clear();
  }

  /** Goes on with the traversers of these children. */
  void follow(Walk... children) {
    type =
        Stream.of(children).map(child -> child.type).distinct().count() == 1
                && children[0].member == member
            ? children[0].type
            : Type.OTHER;
    for (Walk child : children) {
      knowsPast &= child.knowsPast;
      labels.entrySet().retainAll(child.labels.entrySet());
    }
  }

  Chain chain() {
    return new Chain(List.copyOf(links));
  }
}
