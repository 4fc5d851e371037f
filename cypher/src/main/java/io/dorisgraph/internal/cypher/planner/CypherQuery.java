package io.dorisgraph.internal.cypher.planner;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import io.dorisgraph.internal.cypher.binder.QueryBinder;
import io.dorisgraph.internal.cypher.graph.Cursor;
import io.dorisgraph.internal.cypher.graph.CypherGraph;
import io.dorisgraph.internal.cypher.logical.Procedure;
import io.dorisgraph.internal.cypher.logical.Statement;
import io.dorisgraph.internal.cypher.logical.Term;
import io.dorisgraph.internal.cypher.runtime.Operator;
import io.dorisgraph.internal.cypher.runtime.Rows;
import io.dorisgraph.internal.cypher.runtime.Run;
import io.dorisgraph.internal.cypher.syntax.CypherParser;
import io.dorisgraph.internal.cypher.value.CypherException;
import io.dorisgraph.internal.cypher.value.GremlinValues;
import io.dorisgraph.internal.cypher.value.ValueType;
import io.dorisgraph.internal.graphindex.IndexPart;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A query that is ready to run, on any graph and with any parameters. */
public final class CypherQuery {
  private final Statement statement;
  private final boolean writes;
  private final Operator operator;
  private volatile ImmutableSet<IndexPart> needs;

  private CypherQuery(Statement statement) {
    this.statement = statement;
    this.writes = statement.block().writes();
    this.operator =
        new BlockCompiler(new Evaluators(writes, pattern -> {}), false).compile(statement.block());
    this.needs = needs(statement);
  }

  /** Takes the procedures by their names in lower case. */
  public static CypherQuery compile(String text, Map<String, Procedure> procedures) {
    return new CypherQuery(QueryBinder.bind(CypherParser.parse(text), procedures));
  }

  public List<String> columns() {
    return statement.block().columns();
  }

  /** See {@link Statement}. */
  public boolean isSpread() {
    return statement.isSpread();
  }

  /** Whether it has a clause that writes. A procedure sees to its own writes. */
  public boolean writes() {
    return writes;
  }

  public boolean readsGraph() {
    return !statement.patterns().isEmpty();
  }

  public boolean callsProcedures() {
    return statement.callsProcedures();
  }

  /** The parts of the graph index that it is known to read. */
  public Set<IndexPart> needs() {
    return needs;
  }

  /** Notes a part that a run has missed. */
  public synchronized void need(IndexPart part) {
    needs = ImmutableSet.<IndexPart>builder().addAll(needs).add(part).build();
  }

  /** The parameters that it names, as Cypher's values. */
  public Map<String, @Nullable Object> parameters(Map<?, ?> given) {
    Map<String, @Nullable Object> values = new HashMap<>();
    statement
        .parameters()
        .forEach(
            (name, at) -> {
              if (!given.containsKey(name)) {
                throw new CypherException(
                        CypherException.Category.PARAMETER_MISSING,
                        "the parameter " + Texts.quote(name) + " has no value")
                    .at(at);
              }
              values.put(name, GremlinValues.read(given.get(name)));
            });
    return values;
  }

  public Run newRun(CypherGraph graph, Map<String, @Nullable Object> parameters) {
    return new Run(statement.width(), graph, parameters);
  }

  /** Nothing is done until the first row is asked for. A query without columns gives none. */
  public Cursor<List<@Nullable Object>> open(Run run) {
    Rows rows = operator.open(run, Rows.times(1));
    List<Term.Slot> outputs = statement.block().outputs();
    return () -> {
      while (rows.next()) {
        if (!outputs.isEmpty()) {
          List<@Nullable Object> values = new ArrayList<>(outputs.size());
          outputs.forEach(slot -> values.add(run.row[slot.index()]));
          return values;
        }
      }
      return null;
    };
  }

  /** How it would run on the run's graph. Nothing is read but statistics. */
  public Outline outline(Run run) {
    return Outline.of(statement.block(), run);
  }

  private static ImmutableSet<IndexPart> needs(Statement statement) {
    Map<Term, List<IndexPart>> tables = new HashMap<>();
    statement
        .patterns()
        .forEach(
            pattern ->
                pattern
                    .relationships()
                    .forEach(each -> tables.put(each.slot(), IndexPart.edges(each.types()))));
    Function<Term, List<IndexPart>> tablesOf =
        term ->
            term.type() == ValueType.NODE
                ? List.of(IndexPart.VERTICES)
                : tables.getOrDefault(term, List.of());
    ImmutableSet.Builder<IndexPart> parts =
        ImmutableSet.<IndexPart>builder()
            .add(IndexPart.VERTICES)
            .addAll(Iterables.concat(tables.values()));
    statement
        .block()
        .outputs()
        .forEach(output -> tablesOf.apply(output).forEach(table -> parts.add(table.rows())));
    for (Term term : statement.block().terms()) {
      for (Term.Property property : Iterables.filter(term.all(), Term.Property.class)) {
        tablesOf
            .apply(property.subject())
            .forEach(table -> parts.add(table.column(property.key())));
      }
    }
    return parts.build();
  }
}
