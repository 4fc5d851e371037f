package io.dorisgraph;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import io.dorisgraph.internal.context.Caller;
import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.layout.doris.DorisTables;
import io.dorisgraph.internal.layout.duckdb.DuckDbTables;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.sql.schema.Format;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.read.Reads;
import io.dorisgraph.internal.structure.Database;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(
              location ->
                  !location.contains("test-classes")
                      && !location.contains("standin")
                      && !location.contains("dorisgraph/shaded/"))
          .importPackages("io.dorisgraph");

  @Test
  void packagesDependOnEachOtherOneWay() {
    slices().matching("io.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theDialectAndTheStoreKnowNoGremlinStep() {
    noClasses()
        .that()
        .resideInAnyPackage(
            internal(
                "value",
                "row",
                "context",
                "background",
                "sql..",
                "settings",
                "metadata",
                "util",
                "layout..",
                "store..",
                "worlds",
                "index",
                "search..",
                "admin"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..gremlin.process.traversal.step..",
            "..gremlin.process.traversal.dsl..",
            "..gremlin.structure..")
        .check(CLASSES);
  }

  /** A nested class counts as its top-level class, and a permitted subtype as its sealed type. */
  @Test
  void theStoresClassesDependOnEachOtherOneWay() {
    SliceAssignment byClass =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            return isInStore(type)
                ? SliceIdentifier.of(family(type.reflect()).getName())
                : SliceIdentifier.ignore();
          }

          @Override
          public String getDescription() {
            return "the top-level classes of graph-store";
          }
        };
    slices().assignedFrom(byClass).should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void thePartsOfTheStoreDoNotReferBackToIt() {
    noClasses()
        .that(describe("are in graph-store", ArchitectureTest::isInStore))
        .and()
        .resideOutsideOfPackages(internal("store", "admin"))
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Store.class)
        .check(CLASSES);
  }

  /** The deep check is exempt, since it plays another program that writes SQL by hand. */
  @Test
  void onlyTheRendererAndTheEnginesClassesWriteSql() {
    String[] writers = internal("sql..", "sqlg", "layout..", "search.doris", "columnar", "check");
    noClasses()
        .that()
        .resideOutsideOfPackages(writers)
        .and()
        .doNotBelongToAnyOf(Reads.class)
        .should()
        .accessTargetWhere(calls(Engine.class, "query.*|execute.*"))
        .check(CLASSES);
    // Workspace only looks for a literal, in order to hide it.
    noClasses()
        .that()
        .resideOutsideOfPackages(writers)
        .and()
        .doNotHaveSimpleName("Workspace")
        .should()
        .accessTargetWhere(
            calls(
                GraphDialect.class,
                "textLiteral|literal|cast|constants|stagedTable|filteringJoin|attribute.*|output.*|isLive"))
        .check(CLASSES);
  }

  @Test
  void callersAskForAFeatureOrAPolicyAndNotForTheEngineOrTheWriters() {
    noClasses()
        .that()
        .resideOutsideOfPackages(internal("sql.schema", "sqlg", "layout..", "admin"))
        .should()
        .accessTargetWhere(calls(Format.class, "writers"))
        .check(CLASSES);
    noClasses()
        .that()
        .resideOutsideOfPackages(internal("layout..", "search.doris", "admin", "check"))
        .and()
        .doNotBelongToAnyOf(Store.class)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(DorisTables.class, DuckDbTables.class)
        .check(CLASSES);
  }

  @Test
  void onlyThePackagesBelowGremlinKnowTinkerPopsSteps() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.dorisgraph.internal.gremlin.*")
        .should()
        .dependOnClassesThat(
            resideInAPackage("..traversal.step.(*)")
                .and(not(resideInAPackage("..step.util")))
                .and(assignableTo(Step.class)))
        .check(CLASSES);
  }

  @Test
  void theGraphPlanKnowsNeitherSqlNorTinkerPop() {
    noClasses()
        .that()
        .resideInAnyPackage(internal("plan.."))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.dorisgraph.internal.sql..", "org.apache.tinkerpop..")
        .check(CLASSES);
  }

  @Test
  void theLoweringReadsTablesOnlyThroughAGraphSource() {
    noClasses()
        .that()
        .resideInAnyPackage(internal("lowering.."))
        .should()
        .dependOnClassesThat(
            resideInAPackage("io.dorisgraph.internal.store..").or(equivalentTo(Scan.class)))
        .check(CLASSES);
  }

  @Test
  void aPlanKnowsNothingOfSqlText() {
    noClasses()
        .that()
        .resideInAnyPackage(
            internal(
                "sql.plan",
                "sql.rewrite",
                "lowering",
                "lowering.builder",
                "lowering.scalar",
                "source"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(internal("sql.dialect", "sql.render", "sql.connection..", "layout.."))
        .check(CLASSES);
  }

  @Test
  void theCoreDependsOnNoAdapterAndNoAdapterOnAnother() {
    for (String adapter :
        List.of("ontology", "kafka", "redis", "postgres", "lake", "lakereader", "flightsql")) {
      String[] own = {"io.dorisgraph.internal." + adapter, "io.dorisgraph." + adapter};
      classes()
          .that()
          .resideInAnyPackage(own)
          .should()
          .onlyHaveDependentClassesThat()
          .resideInAnyPackage(own)
          .check(CLASSES);
    }
  }

  @Test
  void onlyTheEngineTheDialectsAndThePostgresAdapterTouchJdbcAndSqlg() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            internal(
                "sql.connection..", "sql.dialect", "sqlg", "columnar", "flightsql", "postgres"))
        .and()
        .doNotHaveSimpleName("DorisSqlg")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "com.zaxxer..", "org.duckdb..", "org.umlg..")
        .check(CLASSES);
  }

  @Test
  void onlyTheTransactionAndTheQueryContextAreKeptInAThread() {
    noClasses()
        .that(not(named("DorisTransaction|QueryContext")))
        .should()
        .dependOnClassesThat()
        .areAssignableTo(ThreadLocal.class)
        .check(CLASSES);
  }

  /** So no role is ever checked against a thread. */
  @Test
  void onlyTheSendersOfStatementsReadTheContextFromTheThread() {
    noClasses()
        .that(not(named("QueryContext|Engine|Cursor|WaitingCallers")))
        .should()
        .accessTargetWhere(calls(QueryContext.class, "bound"))
        .check(CLASSES);
  }

  @Test
  void onlyAnEmbeddingProgramAndAServerWithoutUsersGetEveryRight() {
    noClasses()
        .that(not(named("DorisGraph|GraphOntology|Client|Dispatcher")))
        .should()
        .accessTargetWhere(calls(Caller.class, "unrestricted"))
        .check(CLASSES);
  }

  /** The others run a request's own work, or keep a deadline or a lease. */
  @Test
  void backgroundWorkRunsOnTheScheduler() {
    noClasses()
        .that(
            not(
                named(
                    "Scheduler|Sequencer|Journal|IndexingThreads|StageWriter|Canceller|IngestionConsumer|PostgresCommitLock|Dispatcher|Logins")))
        .and()
        .resideOutsideOfPackages(internal("cli", "check"))
        .should()
        .accessTargetWhere(
            calls(Executors.class, "new.*")
                .or(calls(ThreadPoolExecutor.class, "<init>"))
                .or(calls(Thread.class, "<init>")))
        .check(CLASSES);
  }

  @Test
  void onlyEntryPointsLookUpTheDatabasesParts() {
    noClasses()
        .that(
            not(
                named(
                    "DorisGraph|DorisStrategy|Explanation|GraphOntology|DorisGraphServer|ServedGraph|NeptuneReport|WorkbenchReport")))
        .and()
        .resideOutsideOfPackages(internal("cli", "check"))
        .should()
        .accessTargetWhere(calls(Database.class, "of"))
        .check(CLASSES);
  }

  @Test
  void everyPackageIsCheckedForNulls() {
    assertThat(CLASSES)
        .allSatisfy(
            type ->
                assertThat(type.getPackage().isAnnotatedWith(NullMarked.class))
                    .as(type.getName())
                    .isTrue());
  }

  /** Matches top-level classes by their simple names, along with their nested classes. */
  private static DescribedPredicate<JavaClass> named(String names) {
    return describe(
        "are " + names, type -> type.reflect().getNestHost().getSimpleName().matches(names));
  }

  private static boolean isInStore(JavaClass type) {
    return type.getSource()
        .filter(source -> source.getUri().toString().contains("/graph-store/"))
        .isPresent();
  }

  private static Class<?> family(Class<?> type) {
    Class<?> top = type.getNestHost();
    return Stream.of(top.getInterfaces())
        .filter(parent -> parent.isSealed() && parent.getNestHost() != top)
        .findFirst()
        .<Class<?>>map(ArchitectureTest::family)
        .orElse(top);
  }

  private static DescribedPredicate<JavaAccess<?>> calls(Class<?> owner, String methods) {
    return describe(
        owner.getSimpleName() + "." + methods,
        access ->
            access.getTargetOwner().isAssignableTo(owner) && access.getName().matches(methods));
  }

  private static String[] internal(String... names) {
    return Stream.of(names).map(name -> "io.dorisgraph.internal." + name).toArray(String[]::new);
  }
}
