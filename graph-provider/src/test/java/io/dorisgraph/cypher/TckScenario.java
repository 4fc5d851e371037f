package io.dorisgraph.cypher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Collections2;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import io.cucumber.messages.types.Pickle;
import io.cucumber.messages.types.PickleStep;
import io.cucumber.messages.types.PickleStepArgument;
import io.cucumber.messages.types.PickleTableCell;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.cypher.graph.Cursor;
import io.dorisgraph.internal.cypher.host.Cypher;
import io.dorisgraph.internal.cypher.host.CypherResult;
import io.dorisgraph.internal.cypher.logical.Procedure;
import io.dorisgraph.internal.cypher.value.Comparisons;
import io.dorisgraph.internal.cypher.value.Labels;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.options.Options;
import io.dorisgraph.internal.services.CypherService;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.structure.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/**
 * Plays one scenario of the openCypher TCK on an empty world. An error must be of the right
 * category and come in the right phase.
 */
final class TckScenario {
  private static final Pattern ERROR =
      Pattern.compile("an? (\\w+) should be raised at (compile time|runtime|any time).*");
  private static final Pattern PROCEDURE =
      Pattern.compile("there exists a procedure ([\\w.]+)\\((.*)\\) :: \\((.*)\\) ?:");

  private final GraphTraversalSource g;
  private final Runnable afterWrites;
  private final List<Procedure> procedures = new ArrayList<>();
  private final Map<String, Object> parameters = new HashMap<>();
  private Cypher cypher;
  private List<String> columns;
  private List<List<Object>> rows;
  private DorisGraphException error;
  private boolean hasCompiled;
  private Map<String, Long> effects = Map.of();

  TckScenario(GraphTraversalSource g, Runnable afterWrites) {
    this.g = g;
    this.afterWrites = afterWrites;
    this.cypher = CypherService.of(g.getGraph());
  }

  void play(Pickle scenario) throws IOException {
    for (PickleStep step : scenario.getSteps()) {
      String text =
          step.getArgument()
              .flatMap(PickleStepArgument::getDocString)
              .map(doc -> doc.getContent())
              .orElse(null);
      List<List<String>> table =
          step.getArgument().flatMap(PickleStepArgument::getDataTable).stream()
              .flatMap(data -> data.getRows().stream())
              .map(row -> Lists.transform(row.getCells(), PickleTableCell::getValue))
              .toList();
      play(step.getText(), text, table);
    }
  }

  private void play(String step, String text, List<List<String>> table) throws IOException {
    Matcher failure = ERROR.matcher(step);
    Matcher procedure = PROCEDURE.matcher(step);
    if (step.matches("the \\S+ graph")) {
      play(
          "having executed:",
          Resources.toString(
              Resources.getResource(step.replaceAll("the (\\S+) graph", "graphs/$1/$1.cypher")),
              UTF_8),
          table);
    } else if (step.equals("having executed:")) {
      cypher.run(g, text, Map.of()).close();
      afterWrites.run();
    } else if (step.equals("parameters are:")) {
      table.forEach(row -> parameters.put(row.get(0), TckValues.parse(row.get(1))));
    } else if (procedure.matches()) {
      define(procedure, table);
    } else if (step.startsWith("executing")) {
      execute(text);
    } else if (failure.matches()) {
      checkError(failure.group(1), failure.group(2));
    } else if (step.startsWith("the result should be")) {
      checkRows(step, table);
    } else if (step.contains("side effects")) {
      assertThat(effects)
          .isEqualTo(
              table.stream()
                  .filter(row -> !row.get(1).equals("0"))
                  .collect(Collectors.toMap(row -> row.get(0), row -> Long.valueOf(row.get(1)))));
    } else {
      assertThat(step).isIn("an empty graph", "any graph");
    }
  }

  private void execute(String query) {
    try {
      boolean writes = cypher.compile(query).writes();
      hasCompiled = true;
      Map<String, Set<Object>> before = writes ? contents() : Map.of();
      CypherResult result = cypher.run(g, query, parameters);
      columns = result.columns();
      rows =
          Streams.stream(result)
              .<List<Object>>map(
                  row -> new ArrayList<>(Collections2.transform(row.values(), TckValues::of)))
              .toList();
      if (writes) {
        afterWrites.run();
        effects = difference(before, contents());
      }
    } catch (DorisGraphException e) {
      error = e;
    }
  }

  /** What the TCK counts of a graph, as Gremlin's API shows it. */
  private Map<String, Set<Object>> contents() {
    Graph graph = Options.of(g.getStrategies()).applyTo(Workspace.of(g.getGraph())).graph();
    Set<Object> nodes = Sets.newHashSet(graph.vertices());
    Set<Object> relationships = Sets.newHashSet(graph.edges());
    Set<Object> labels = new HashSet<>();
    Set<Object> properties = new HashSet<>();
    nodes.forEach(node -> labels.addAll(Labels.split(((Vertex) node).label())));
    Iterables.filter(Iterables.concat(nodes, relationships), Element.class)
        .forEach(
            element ->
                element
                    .properties()
                    .forEachRemaining(
                        each -> properties.add(List.of(element, each.key(), each.value()))));
    return Map.of(
        "nodes", nodes, "relationships", relationships, "labels", labels, "properties", properties);
  }

  private static Map<String, Long> difference(
      Map<String, Set<Object>> before, Map<String, Set<Object>> after) {
    Map<String, Long> counts = new HashMap<>();
    before.forEach(
        (name, old) -> {
          counts.put("+" + name, (long) Sets.difference(after.get(name), old).size());
          counts.put("-" + name, (long) Sets.difference(old, after.get(name)).size());
        });
    return Maps.filterValues(counts, count -> count > 0);
  }

  private void checkRows(String step, List<List<String>> table) {
    if (error != null) {
      throw error;
    } else if (table.isEmpty()) {
      assertThat(rows).isEmpty();
      return;
    }
    UnaryOperator<Object> form =
        step.contains("ignoring element order") ? TckValues::withoutOrder : value -> value;
    assertThat(columns).containsExactlyInAnyOrderElementsOf(table.get(0));
    List<List<Object>> expected =
        table.stream()
            .skip(1)
            .map(
                row ->
                    columns.stream()
                        .map(
                            column ->
                                form.apply(TckValues.parse(row.get(table.get(0).indexOf(column)))))
                        .toList())
            .toList();
    List<List<Object>> found = rows.stream().map(row -> row.stream().map(form).toList()).toList();
    assertThat(step.contains("in order") ? found : HashMultiset.create(found))
        .isEqualTo(step.contains("in order") ? expected : HashMultiset.create(expected));
  }

  private void checkError(String category, String phase) {
    assertThat(error)
        .as("an error, and not %s", rows)
        .isNotNull()
        .hasMessageStartingWith("INVALID_ARGUMENT: " + category);
    // A missing parameter is refused after compiling, but before anything runs.
    if (!phase.equals("any time")) {
      assertThat(hasCompiled && !category.equals("ParameterMissing"))
          .as("whether it compiles: %s", error)
          .isEqualTo(phase.equals("runtime"));
    }
  }

  private void define(Matcher signature, List<List<String>> table) {
    List<Procedure.Field> inputs =
        Splitter.on(", ")
            .omitEmptyStrings()
            .splitToStream(signature.group(2))
            .map(TckScenario::field)
            .toList();
    List<String> outputs =
        Splitter.on(", ")
            .omitEmptyStrings()
            .splitToStream(signature.group(3))
            .map(output -> field(output).name())
            .toList();
    List<List<Object>> values =
        table.stream().skip(1).map(row -> Lists.transform(row, TckValues::parse)).toList();
    procedures.add(
        new Procedure(
            signature.group(1),
            inputs,
            inputs.size(),
            outputs,
            (graph, arguments) ->
                Cursor.of(
                    values.stream()
                        .filter(
                            row -> Comparisons.order(row.subList(0, inputs.size()), arguments) == 0)
                        .map(
                            row -> {
                              Map<String, Object> result = new HashMap<>();
                              outputs.forEach(
                                  name ->
                                      result.put(
                                          name, row.get(inputs.size() + outputs.indexOf(name))));
                              return result;
                            })
                        .iterator())));
    cypher = new Cypher(Database.of(g.getGraph()), () -> procedures);
  }

  private static Procedure.Field field(String text) {
    List<String> parts = Splitter.on(" :: ").splitToList(text.replace("?", ""));
    return new Procedure.Field(
        parts.get(0),
        Set.of("NUMBER", "FLOAT").contains(parts.get(1))
            ? ValueType.NUMBERS
            : Set.of(ValueType.valueOf(parts.get(1))));
  }
}
