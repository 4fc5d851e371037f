package io.dorisgraph.differential;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A traversal as a tree of text, from which parts can be left out. */
record Chain(List<Link> links) {

  /** Steps that only make sense together, with a $ in the place of each child. */
  record Link(String template, List<Chain> children) {

    @Override
    public String toString() {
      Iterator<Chain> next = children.iterator();
      return Pattern.compile("(?<=[(,] ?)\\$(?=[,).])")
          .matcher(template)
          .replaceAll(hole -> Matcher.quoteReplacement("__." + next.next()));
    }
  }

  /** The chains that lack one link, at any depth, or that have a link's child in its place. */
  Stream<Chain> smaller() {
    return IntStream.range(0, links.size())
        .boxed()
        .flatMap(
            i -> {
              Link link = links.get(i);
              Stream<List<Link>> simplerChildren =
                  IntStream.range(0, link.children.size())
                      .boxed()
                      .flatMap(
                          j ->
                              link.children
                                  .get(j)
                                  .smaller()
                                  .map(
                                      child ->
                                          List.of(
                                              new Link(
                                                  link.template,
                                                  splice(link.children, j, List.of(child))))));
              return Streams.concat(
                      Stream.of(List.<Link>of()),
                      link.children.stream().map(Chain::links),
                      simplerChildren)
                  .map(replacement -> new Chain(splice(links, i, replacement)));
            });
  }

  static <A> List<A> splice(List<A> list, int index, List<A> replacement) {
    return Stream.of(list.subList(0, index), replacement, list.subList(index + 1, list.size()))
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public String toString() {
    return links.isEmpty()
        ? "identity()"
        : links.stream().map(Link::toString).collect(joining("."));
  }
}
