"""Holds the manual to the checkout that is the current folder."""
import os
import re
import unittest
from pathlib import Path

PAGES = {page: page.read_text() for page in [Path('README.md'), *Path('docs').glob('*.md')]}
ARCHITECTURE = PAGES[Path('docs/architecture.md')]
SOURCES = {file: file.read_text() for top in ['engine', 'game', 'tools', 'examples', 'tests', 'bench']
           for file in Path(top).rglob('*') if file.suffix in ('.h', '.cpp')}


def prose(text):
    return re.sub(r'```.*?```', '', text, flags=re.S)


def anchors(page):
    headings = re.findall(r'^#+ (.*)', prose(PAGES[page]), re.M)
    return {re.sub(r'[^\w -]', '', heading.lower()).replace(' ', '-') for heading in headings}


def bare(code):
    return re.sub(r'//.*|\s', '', code)


def folder_of(file):
    return file.parts[0 if file.parts[0] == 'game' else 1]


class Manual(unittest.TestCase):
    def test_links_lead_somewhere(self):
        broken = []
        for page, text in PAGES.items():
            for path, anchor in re.findall(r'\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)', prose(text)):
                target = Path(os.path.normpath(page.parent / path)) if path else page
                if not target.exists() or (anchor and anchor not in anchors(target)):
                    broken.append(f'{page}: {path}#{anchor}')
        self.assertEqual(broken, [])

    def test_named_files_exist(self):
        named = r'`((?:engine|game|tools|examples|tests|bench|scripts|cmake)/[\w/.]+)`'
        self.assertEqual([f'{page}: {path}' for page, text in PAGES.items() for path in re.findall(named, text)
                          if not Path(path).exists()], [])

    def test_each_paragraph_of_each_sample_is_in_a_source(self):
        """What no example has goes in samples.cpp."""
        code = '\n'.join(map(bare, SOURCES.values()))
        self.assertEqual([f'{page}: {paragraph}' for page, text in PAGES.items()
                          for sample in re.findall(r'```cpp\n(.*?)```', text, re.S)
                          for paragraph in re.sub(r'#include.*', '', sample).split('\n\n')
                          if bare(paragraph) not in code], [])

    def test_the_tables_of_folders_are_the_layers_of_the_build(self):
        layers = re.search(r'set\(SPRAWL_LAYERS(.*?)\)', Path('cmake/modules.cmake').read_text(), re.S)[1]
        rows = re.findall(r'^\| (`\w+`(?:, `\w+`)*) \|', ARCHITECTURE, re.M)
        self.assertEqual([re.findall(r'\w+', row) for row in rows],
                         [line.split() for line in re.findall(r'"(.*)"', layers) if line != 'game'])

    def test_only_the_listed_private_headers_leave_their_folders(self):
        rows = re.findall(r'^\| `\w+/(\w+/detail/.*?)` \|(.*)', ARCHITECTURE, re.M)
        listed = {(header, user) for header, users in rows for user in re.findall(r'\w+', users)}
        included = {(header, folder_of(file)) for file, text in SOURCES.items()
                    if file.parts[0] not in ('tests', 'bench')
                    for header, owner in re.findall(r'#include <sprawl/((\w+)/.*detail/.*)>', text)
                    if owner != folder_of(file) or file.parts[0] == 'examples'}
        self.assertEqual(included, listed)


if __name__ == '__main__':
    unittest.main()
