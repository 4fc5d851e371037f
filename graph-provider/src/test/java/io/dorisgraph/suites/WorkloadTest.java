package io.dorisgraph.suites;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import com.google.common.io.Resources;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.GraphTest;
import io.dorisgraph.Oracle;
import io.dorisgraph.Samples;
import io.dorisgraph.internal.language.Scripts;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerFactory;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Read queries of the kinds that people write, in src/test/resources/workloads. */
@Tag("embedded")
class WorkloadTest extends GraphTest {
  /** Enough for a statement for each level of a search, and far fewer than there are traversers. */
  private static final int MAX_STATEMENTS = 12;

  @ParameterizedTest
  @ValueSource(strings = {"routes", "music", "social"})
  void nineInTenRunWhollyInSqlAndAllAnswerAsTinkerGraphDoes(String name) throws IOException {
    TinkerGraph copy = Oracle.open();
    Samples.copy(
        switch (name) {
          case "routes" -> TinkerFactory.createAirRoutes();
          case "music" -> TinkerFactory.createGratefulDead();
          default -> socialNetwork();
        },
        copy);
    Samples.copy(copy, graph);
    settings.setProperty(DorisGraph.CACHE_MEGABYTES, 0);
    reopen();
    Coverage coverage = new Coverage();
    SoftAssertions softly = new SoftAssertions();
    for (String query :
        Resources.readLines(Resources.getResource("workloads/" + name + ".txt"), UTF_8)) {
      if (!query.startsWith("#")) {
        Traversal.Admin<?, ?> traversal = Scripts.traversal(query, g);
        List<String> answers = new ArrayList<>();
        softly
            .assertThat(statementsOf(() -> answers.addAll(Oracle.answers(traversal, true))))
            .as(query)
            .isLessThanOrEqualTo(MAX_STATEMENTS);
        softly
            .assertThat(answers)
            .as(query)
            .isNotEmpty()
            .isEqualTo(Oracle.answers(Oracle.traversal(copy), query));
        coverage.add(query, traversal, store());
      }
    }
    Files.writeString(java.nio.file.Path.of("target/" + name + "-coverage.txt"), coverage.report());
    softly.assertThat(coverage.share()).as(coverage.report()).isGreaterThanOrEqualTo(0.9);
    softly.assertAll();
  }

  private static Graph socialNetwork() {
    Graph network = TinkerGraph.open();
    Random random = new Random(1);
    ListMultimap<String, Vertex> vertices = ArrayListMultimap.create();
    ImmutableMap.of(
            "Country",
            3,
            "City",
            8,
            "Person",
            60,
            "Forum",
            10,
            "Post",
            80,
            "Comment",
            200,
            "Tag",
            25,
            "TagClass",
            4)
        .forEach(
            (label, count) ->
                IntStream.range(0, count)
                    .forEach(i -> vertices.put(label, network.addVertex(label))));
    for (String relation :
        List.of(
            "City isPartOf Country 1",
            "Person isLocatedIn City 1",
            "Person knows Person 4",
            "Forum hasMember Person 9",
            "Forum containerOf Post 8",
            "Post hasCreator Person 1",
            "Comment hasCreator Person 1",
            "Post hasTag Tag 2",
            "Comment hasTag Tag 2",
            "Tag hasType TagClass 1",
            "Person hasInterest Tag 3",
            "Person likes Post 3",
            "Person likes Comment 3")) {
      List<String> parts = Splitter.on(' ').splitToList(relation);
      List<Vertex> targets = vertices.get(parts.get(2));
      for (Vertex source : vertices.get(parts.get(0))) {
        random
            .ints(Integer.parseInt(parts.get(3)), 0, targets.size())
            .forEach(i -> source.addEdge(parts.get(1), targets.get(i)));
      }
    }
    List<Vertex> earlier = new ArrayList<>(vertices.get("Post"));
    for (Vertex comment : vertices.get("Comment")) {
      comment.addEdge("replyOf", earlier.get(random.nextInt(earlier.size())));
      earlier.add(comment);
    }
    return network;
  }
}
