package io.dorisgraph.internal.services;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Floats;
import io.dorisgraph.internal.index.VectorIndex;
import io.dorisgraph.internal.search.SearchIndexes;
import io.dorisgraph.internal.search.query.Scope;
import io.dorisgraph.internal.search.query.SearchQuery;
import io.dorisgraph.internal.search.query.Words;
import io.dorisgraph.internal.value.Values;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.jspecify.annotations.Nullable;

/** Reads the parameters of the services {@code dorisgraph.search.*}. */
record SearchRequest(SearchIndexes indexes, Parameters given) {
  static final ImmutableMap<String, String> COMMON =
      ImmutableMap.of(
          "limit", "The most vertices to give; by default, 10.",
          "label", "A label or a list of them, one of which they must have.",
          "filter", "A map of keys to the values that they must have.");

  static final ImmutableMap<String, String> TEXT =
      ImmutableMap.of(
          "query", "The words to look for.",
          "mode", "Which of them a text must hold: 'any', the default; 'all'; or 'phrase'.");

  static final ImmutableMap<String, String> VECTOR =
      ImmutableMap.of(
          "vector", "A list of numbers.",
          "key", "The key of the index, if there are several.",
          "metric",
              "For a column that another program fills: 'cosine', the default; 'l2'; or 'dot'.",
          "exact", "Whether to compare every vector; by default, false.",
          "ef", "How many candidates HNSW keeps on its way; by default, 100.");

  private static final int DEFAULT_LIMIT = 10;
  private static final int DEFAULT_EF = 100;
  private static final int MAX_EF = 100_000;

  int limit() {
    return given.given().get("limit") == null ? DEFAULT_LIMIT : given.limit();
  }

  Scope scope() {
    return new Scope(
        Set.copyOf(
            given
                .optional("label", "a label or a list of labels", Parameters::texts)
                .orElse(List.of())),
        given
            .optional("filter", "a map of keys to single values", SearchRequest::equalities)
            .orElse(Map.of()),
        null);
  }

  SearchQuery text() {
    Words words =
        Words.of(
            given.required("query", "text", Parameters::text),
            given.choice("mode", Words.Mode.class).orElse(Words.Mode.ANY));
    return new SearchQuery.Text(indexes.text(), words);
  }

  SearchQuery vector() {
    List<?> numbers = given.required("vector", "a list of numbers", SearchRequest::list);
    VectorIndex index =
        indexes.vector(
            given.optional("key", "a key", Parameters::text),
            numbers.size(),
            IndexRequest.metric(given));
    return new SearchQuery.Near(
        index,
        index.convert(numbers, () -> "the vector to search for"),
        given
            .optional(
                "exact", "true or false", value -> value instanceof Boolean exact ? exact : null)
            .orElse(false),
        given
            .optional("ef", "a whole number from 1 to " + MAX_EF, Parameters.within(1, MAX_EF))
            .orElse(DEFAULT_EF));
  }

  private static @Nullable List<?> list(Object value) {
    if (value instanceof float[] floats) {
      return Floats.asList(floats);
    } else if (value instanceof double[] doubles) {
      return Doubles.asList(doubles);
    }
    return value instanceof List<?> list ? list : null;
  }

  private static @Nullable Map<String, Object> equalities(Object value) {
    if (!(value instanceof Map<?, ?> map)) {
      return null;
    }
    Map<String, Object> equalities = new HashMap<>();
    map.forEach(
        (key, wanted) -> {
          if (key instanceof String name
              && !Graph.Hidden.isHidden(name)
              && wanted != null
              && Values.isSupported(wanted)
              && !(wanted instanceof Collection || wanted instanceof Map)) {
            equalities.put(name, wanted);
          }
        });
    return equalities.size() == map.size() ? equalities : null;
  }
}
