"""Where a page's files go, what a second page reuses, and what is never overwritten."""

import pytest
from typer.testing import CliRunner

from tracewind.cli.app import app
from tracewind.core.errors import TracewindError
from tracewind.core.icons import named_icon
from tracewind.deliver.destination import Destination
from tracewind.deliver.ownership import OverwriteError
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.stacks.kit import kit_of
from tracewind.pipeline.stacks.proposing import default_page, project_stack, proposed_page
from tracewind.writers.stacks.tree import Import


def snapshot(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("page", "components"),
    [
        ("src/App.tsx", "src/components/app"),
        ("src/views/PricingView.vue", "src/components/pricing"),
        ("src/app/(shop)/cart/[id]/page.tsx", "src/components/cart-id"),
        ("app/page.tsx", "components/home"),
        ("pages/views/index.tsx", "components/views"),
        ("app/pages/shop/cart.vue", "app/components/shop-cart"),
        ("components/Landing.tsx", "components/landing"),
        ("ui/価格.tsx", "ui/components/page"),
    ],
)
def test_nothing_of_ours_lies_among_the_routes(package, page, components):
    root = package("next")
    destination = Destination.of(root / page)
    assert destination.record.parent == root / components
    assert destination.assets == root / components.replace("components/", "assets/")


@pytest.mark.parametrize(
    ("dependency", "existing", "design", "page"),
    [
        ("next", ["src/app/layout.tsx"], "Our Prices.png", "src/app/our-prices/page.tsx"),
        ("next", ["app/layout.tsx"], "home.png", "app/page.tsx"),
        ("next", ["app/(site)/page.jsx"], "home.png", "app/home/page.tsx"),
        ("next", ["pages/index.tsx"], "index.png", "pages/home.tsx"),
        ("next", ["pages/index.tsx"], "_app.png", "pages/app.tsx"),
        ("react", [], "public/about-us.png", "src/pages/AboutUsPage.tsx"),
        ("vue", ["src/views/HomeView.vue"], "about.png", "src/views/AboutView.vue"),
        ("nuxt", ["app/pages/index.vue"], "about.png", "app/pages/about.vue"),
        ("express", [], "designs/about.png", "designs/about.html"),
    ],
)
def test_a_project_is_proposed_its_own_stack_and_a_place(package, dependency, existing, design, page):
    root = package(dependency)
    for name in existing:
        (root / name).parent.mkdir(parents=True)
        (root / name).touch()
    stack = project_stack(root / design, Workspace(root))
    assert proposed_page(root / design, stack, Workspace(root)) == root / page


def test_a_design_from_elsewhere_goes_into_the_current_folders_project(package, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(package("vue", folders=["src"]) / "src")
    design = tmp_path_factory.mktemp("downloads") / "shop.png"
    assert default_page(design, "vue").as_posix() == "pages/ShopPage.vue"
    assert default_page(design, "react") == design.with_name("ShopPage.tsx")


def test_a_stack_that_contradicts_the_extension_is_a_usage_error():
    result = CliRunner().invoke(app, ["generate", "home.png", "--stack", "vue", "-o", "Home.tsx"])
    assert result.exit_code == 2
    assert ".vue" in result.output


def test_a_second_page_reuses_the_header_the_footer_and_the_button(make, package):
    root = package("react")
    make("home", root / "src/pages/Home.tsx")
    page = make("visit", root / "src/pages/Visit.tsx").read_text()
    assert 'import { SiteHeader } from "../components/home/SiteHeader";' in page
    assert 'import { SiteFooter } from "../components/home/SiteFooter";' in page
    (section,) = (root / "src/components/visit").glob("*.tsx")
    assert 'Button } from "../home/' in section.read_text()

    before = snapshot(root)
    make("home", root / "src/pages/Home.tsx")
    assert snapshot(root) == before


@pytest.mark.parametrize("edited", ["views/Home.vue", "components/home/SiteHeader.vue"])
def test_an_edited_file_is_replaced_only_by_force(make, package, edited):
    root = package("vue")
    page, path = make("visit", root / "src/views/Home.vue"), root / "src" / edited
    ours = snapshot(root)
    path.write_text(path.read_text() + "<!-- Mine. -->\n")
    before = snapshot(root)
    with pytest.raises(OverwriteError, match=f"{path.name} has been edited"):
        make("visit", page)
    assert snapshot(root) == before
    make("visit", page, force=True)
    assert snapshot(root) == ours


def test_a_file_of_the_users_under_one_of_our_names_is_kept(make, package):
    root = package("react", folders=["src/components/home"])
    (root / "src/components/home/SiteFooter.tsx").write_text("// Mine.")
    before = snapshot(root)
    with pytest.raises(OverwriteError, match="no record of it"):
        make("visit", root / "src/pages/Home.tsx")
    assert snapshot(root) == before


@pytest.mark.parametrize("is_imported", [False, True])
def test_a_component_that_is_no_longer_needed_goes_unless_other_code_imports_it(make, package, is_imported):
    root = package("react")
    page = make("home", root / "src/pages/Home.tsx")
    (old,) = (root / "src/components/home").glob("Why*.tsx")
    (root / "src/App.tsx").write_text(f'import "@/components/home/{old.stem}";' * is_imported)
    make("visit", page)
    assert old.exists() == is_imported


def test_two_pages_cannot_share_a_folder(make, package):
    root = package("react")
    make("visit", root / "src/pages/Home.tsx")
    with pytest.raises(TracewindError, match=r"belongs to the page .*Home\.tsx"):
        make("visit", root / "src/pages/HomePage.tsx", force=True)


def test_places_that_would_be_served_or_lead_elsewhere_are_refused(make, package, tmp_path_factory):
    root = package("react", folders=["src/pages"])
    with pytest.raises(TracewindError, match="public folder"):
        make("visit", root / "public/Home.tsx")
    with pytest.raises(TracewindError, match="outside the workspace"):
        make("visit", root / "src/pages/Home.tsx", workspace=Workspace(root / "src/pages"))
    (root / "src/components").symlink_to(tmp_path_factory.mktemp("elsewhere"))
    with pytest.raises(TracewindError, match="symbolic link"):
        make("visit", root / "src/pages/Home.tsx", force=True)


def test_a_project_without_tailwind_imports_our_compiled_stylesheet(make, package):
    page = make("visit", package("react") / "src/pages/Home.tsx")
    assert 'import "../assets/home/styles.css";' in page.read_text()


@pytest.mark.parametrize(("version", "loader"), [("^16.1.0", "components/home/fonts"), ("15.2.0", "theme.css")])
def test_next_loads_fonts_through_its_module_where_that_can_name_them(make, package, version, loader):
    root = package(f"next={version}", "tailwindcss=^4", folders=["app"])
    (root / "app/globals.css").write_text('@import "tailwindcss";\n')
    page = make("visit", root / "app/page.tsx").read_text()
    assert f'{loader}";' in page
    assert "export const metadata: Metadata" in page


def test_an_icon_that_the_installed_package_lacks_is_ours(make, package):
    root = package("react", "lucide-react", folders=["node_modules/lucide-react/dist"])
    (root / "node_modules/lucide-react/dist/lucide-react.d.ts").write_text("export { Truck as TruckIcon };")
    make("home", root / "src/pages/Home.tsx")
    (cards,) = (root / "src/components/home").glob("Why*.tsx")
    assert 'import { TruckIcon } from "lucide-react";' in cards.read_text()
    assert 'import { WheatIcon } from "./icons/WheatIcon";' in cards.read_text()


def test_an_icon_is_imported_under_whichever_of_its_names_the_package_knows(package):
    root = package("react", "react-icons", folders=["node_modules/react-icons/lu"])
    (root / "node_modules/react-icons/lu/index.d.ts").write_text("export declare const LuHouse: IconType;")
    kit = kit_of(Destination.of(root / "src/App.tsx"), Workspace(root))
    assert kit.packaged(named_icon("lucide", "home")) == Import("LuHouse", "react-icons/lu", "LuHouse")


def test_the_pages_router_is_told_where_to_import_a_global_stylesheet(make, package):
    page = make("visit", package("next") / "pages/visit.tsx")
    assert ".css" not in page.read_text()
    assert make.outputs[-1].advice == "import ../assets/visit/styles.css in pages/_app"
